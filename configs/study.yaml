# Paper 2's study: lit-sr benchmark study --config configs/study.yaml --out logs/study
# The paper does not list its laws. Here each set is evenly spaced in order of complexity, among
# the Feynman laws of up to three variables that its operators can write.
shared:
  preset: decoupled_clip
  seeds: 3
  problems: {max_variables: 3}
  search: {stop_early: false}  # Every run takes all 400 steps, so that their counts compare.

experiments:
  objectives:  # Tables 1 and 2.
    suite: feynman116
    problems: {count: 13}
    arms:
      decoupled_clip: {}
      no_clip: {config: configs/no_clip.yaml}
      fit_only: {config: configs/fit_only.yaml}
      uniform: {search: {learning_rate: 0}}

  grid:  # Figures 1 to 4.
    suite: feynman116
    problems: {count: 5, max_complexity: 10}
    grid:
      search.reward.parsimony: [0, 0.005, 0.01, 0.02, 0.05]
      search.objective.high: [0.2, 0.28, 0.4]

  entropy_off:  # Figure 5.
    suite: feynman116
    problems: {count: 5, max_complexity: 10}
    search: {entropy: 0}
    grid: &wide
      search.objective.high: [0.2, 0.28, 0.4, 0.5, 0.6]

  forced_clip_harder:  # Figure 6.
    suite: feynman116
    problems: {count: 4, min_complexity: 11}
    search: &forced
      hidden: 128
      inner_epochs: 6
      objective: {class_path: DecoupledClip, low: 0.2, group_size: 16, standardise: true}
    grid: *wide

  forced_clip_nonseparable:
    suite: nonseparable
    problems: {count: 4}
    search: *forced
    grid: *wide
