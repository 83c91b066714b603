# Paper 2's second control: risk-seeking on the fit alone. The paper gives no settings for it. The
# entropy bonus is paper 1's, and the top quarter of a batch is as large as one of paper 2's groups.
preset: decoupled_clip
search:
  objective: {class_path: RiskSeeking, risk: 0.25}
  inner_epochs: 1
  entropy: 0.005
  entropy_decay: 0.7
