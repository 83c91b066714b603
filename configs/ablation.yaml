# What does each part of the default search earn, at equal time?
#   lit-sr benchmark study --config configs/ablation.yaml --out logs/ablation
shared:
  seed: 7
  arms:
    default: {}
    no_structure: {structure: {enabled: false}}
    frozen_policy: {search: {learning_rate: 0}}
experiments:
  harder:
    suite: feynman
    max_seconds: 10
    problems: {min_complexity: 18, count: 16}
    arms: &all
      default: {}
      no_structure: {structure: {enabled: false}}
      frozen_policy: {search: {learning_rate: 0}}
      no_refinement: {search: {refinements: 0}}
      no_power_laws: {search: {power_laws: false}}
      no_relations: {search: {relations: false}}
  noisy:
    suite: feynman
    max_seconds: 10
    problems: {min_complexity: 18, count: 10, noise: 0.01, units: true}
    arms: *all
  composed:
    suite: composed
    max_seconds: 20
    problems: {max_variables: 5, count: 10}
