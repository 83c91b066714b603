# Paper 1: "Recursive Structure Discovery as an Inductive Bias for Symbolic Regression".
#   lit-sr fit --config configs/structure_prior.yaml --data.path lab.csv
# The first line alone gives these values. They are spelled out for you to change. "Ours" marks a
# choice that the paper leaves open; docs/presets.md has the reasons.
preset: structure_prior
max_seconds: null
max_evaluations: 1000000  # Appendix F. Discarded samples do not count.

# data:
#   units: {m: kg, v: m/s}  # Without units there is no dimensional analysis.
#   target_unit: J

structure:
  test: printed  # Equations 4 to 6 and 37.
  rows_in_fit: 2000  # Ours.
  work_in_fit: 20.0  # Ours. The paper spends hours.

search:
  # Appendix F: two dimensionless constants, each of which may appear many times, and 1.
  operators: [add, sub, mul, div, inverse, sqrt, square, neg, exp, log, cos, sin]
  constants: 2
  numbers: [1.0]
  max_tokens: 50

  priors:
    - structural  # Section 2.3.
    - {class_path: branch_length, per_variable: 2.0, scale: 1.5}
    - max_length  # From here on, appendix C.
    - {class_path: soft_length, mean: 12.0, variance: 5.0, look_ahead: 1.5}  # look_ahead is ours.
    - {class_path: Nesting, operators: [sin, cos], depth: 2}
    - {class_path: Nesting, operators: [exp]}
    - {class_path: Nesting, operators: [log]}
    - no_inverse_pairs
    - dimensional
    - uniform_arity  # Ours: where the untrained policy starts.
  guided: 0.5  # Ours: how soft the structural prior is.

  cell: lstm
  hidden: 32  # Ours.
  observes: [parent, sibling, previous, units, dangling]

  batch_size: 10000
  reward: {class_path: inverse_nrmse}  # Equation 34.
  objective: {class_path: RiskSeeking, risk: 0.05}
  entropy: 0.005
  entropy_decay: 0.7
  learning_rate: 0.0025
  rows: 10000
  held_out: 0

  # What lit_sr adds is off.
  power_laws: false
  quick_steps: 0
  forgetting: 0.0
  relative_errors: false
  polish: false
  refinements: 0
