# For `wandb sweep configs/wandb_sweep.yaml`, and then `wandb agent ID`. Any setting can be a parameter.
method: random
run_cap: 20
metric: {name: result/held_out_rmse, goal: minimize}
parameters:
  seed: {min: 0, max: 1000}
  search.max_size: {values: [10, 20, 40]}
command:
  - ${interpreter}
  - -m
  - lit_sr.fit
  - --config=configs/quickstart.yaml
  - --tracking.wandb=online
  - ${args}
