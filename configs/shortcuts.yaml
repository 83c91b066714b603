# Do the presets' shortcuts change what they recover?
#   lit-sr benchmark study --config configs/shortcuts.yaml --out logs/shortcuts
experiments:
  structure_prior:
    suite: feynman116
    preset: structure_prior
    problems: {count: 20, units: true}
    structure: {enabled: false}
    max_evaluations: 100000
    arms:
      preset: {}
      no_racing: {search: {racing: false}}
      plain_priors:  # No look-ahead, and every token equally likely at first.
        max_seconds: 20
        search:
          priors:
            - max_length
            - {class_path: soft_length, look_ahead: 0}
            - {class_path: Nesting, operators: [sin, cos], depth: 2}
            - {class_path: Nesting, operators: [exp]}
            - {class_path: Nesting, operators: [log]}
            - no_inverse_pairs
            - dimensional

  decoupled_clip:
    suite: feynman116
    preset: decoupled_clip
    problems: {count: 13, max_variables: 3}
    seeds: 2
    arms:
      preset: {}
      no_racing: {search: {racing: false}}
