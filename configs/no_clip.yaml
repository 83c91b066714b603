# Paper 2's first control: its objective with bounds that no ratio can pass.
preset: decoupled_clip
search:
  objective: {class_path: DecoupledClip, low: 1.0, high: .inf, group_size: 8, standardise: true}
