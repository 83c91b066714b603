# Paper 2: "Parsimony, Not the Clip" (Asaria, Salomone and Gandhi), sections 3 and 4.
#   lit-sr fit --config configs/decoupled_clip.yaml --data.path lab.csv
# The first line alone gives these values. They are spelled out for you to change. "Ours" marks a
# choice that the paper leaves open; docs/presets.md has the reasons.
preset: decoupled_clip
max_seconds: null
max_evaluations: 12800  # 400 steps.

structure:
  enabled: false

search:
  operators: [add, sub, mul, div, sin, cos, exp, log, sqrt]
  constants: null  # Each constant that appears is fitted by itself.
  restarts: 3  # Ours.
  max_tokens: 16
  priors: [max_length, no_constant_arguments, no_inverse_pairs]

  cell: gru
  hidden: 64
  observes: [parent, sibling]

  rows: 10000
  held_out: 0
  split: [0.2, 0.4, 0.4]  # To fit constants, to give the reward, and to test the answer.
  reward: {class_path: inverse_nmse, parsimony: 0.0}  # Equation 1. parsimony is lambda.

  batch_size: 32  # Ours: four groups a step.
  objective:
    class_path: DecoupledClip
    low: 0.2
    high: 0.28
    group_size: 8
    standardise: true  # Ours: the paper calls it optional.
  inner_epochs: 2
  entropy: 0.2
  learning_rate: 0.005  # Ours.

  # What lit_sr adds is off.
  power_laws: false
  quick_steps: 0
  forgetting: 0.0
  relative_errors: false
  polish: false
  refinements: 0
