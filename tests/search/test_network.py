import torch

from lit_sr.config import SearchConfig
from lit_sr.search.network import INPUTS, Network


def test_an_lstm_leaves_no_kernels_in_onednns_cache_and_leaves_it_switched_on():
    network = Network(SearchConfig(cell="lstm"), torch.Generator())
    with torch.autograd.profiler.profile() as profile:
        network(torch.ones(2, 3, INPUTS))
    operations = {event.name for event in profile.function_events}
    assert "aten::lstm" in operations
    assert not any("mkldnn" in name for name in operations)
    assert torch.backends.mkldnn.enabled
