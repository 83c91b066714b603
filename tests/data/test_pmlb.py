import gzip
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lit_sr import InputError
from lit_sr.cli import main
from lit_sr.config import DataConfig
from lit_sr.data import pmlb

FRAME = pd.DataFrame(np.random.default_rng(0).uniform(1, 5, (80, 2)), columns=["Nn", "mu"])
PACKED = gzip.compress(
    FRAME.assign(target=FRAME.prod(axis=1)).to_csv(sep="\t", index=False).encode()
)


@pytest.fixture
def server(monkeypatch):
    """Serves each name as it says, and counts requests."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(pmlb, "PATIENCE", 0.5)
    bodies = {"cut": PACKED[:200], "page": b"<html>Sign in</html>", "other": gzip.compress(b"a\n1")}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            name = self.path.split("/")[1]
            time.sleep(name == "silent")
            self.send_response({"unknown": 404, "busy": 503}.get(name, 200))
            self.end_headers()
            self.wfile.write(bodies.get(name, PACKED))

        def log_message(self, *_):
            pass

    requests, httpd = [], ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{httpd.server_port}", requests
    httpd.shutdown()


def test_a_data_set_is_downloaded_once_and_fitted(server, capsys):
    url, requests = server
    flags = ["--data.pmlb=feynman_I_12_1", "--data.pmlb_cache=cache", f"--data.pmlb_url={url}"]
    assert main(["fit", *flags]) == main(["fit", *flags]) == 0
    assert "target = Nn*mu" in capsys.readouterr().out
    assert requests == ["/feynman_I_12_1/feynman_I_12_1.tsv.gz"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("unknown", "404.*Check its name"),
        ("busy", "503.*Try again"),
        ("silent", "timed out"),
        ("cut", "not a whole gzip"),
        ("page", "not a whole gzip"),
        ("other", "no column named target"),
        ("../up", "not the name"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(name, reason, server):
    with pytest.raises(InputError, match=reason):
        pmlb.read_pmlb(DataConfig(pmlb=name, pmlb_cache="cache", pmlb_url=server[0]))
    assert not list(Path("cache").glob("*"))


def test_a_benchmark_on_a_filled_cache_needs_no_server_and_knows_feynmans_laws(server):
    url, requests = server
    for name in ("feynman_I_12_1", "mystery"):
        Path("cache", name).mkdir(parents=True)
        Path("cache", name, f"{name}.tsv.gz").write_bytes(PACKED)
    flags = ["--data.pmlb_cache=cache", f"--data.pmlb_url={url}", "--n_jobs=1", "--out=out"]
    assert main(["benchmark", "pmlb", "--problems.names=[feynman_I_12_1,mystery]", *flags]) == 0
    runs = pd.read_csv("out/summary.csv")
    assert runs["accurate"].all() and not requests
    assert runs["symbolic"].fillna("unknown").tolist() == [True, "unknown"]
