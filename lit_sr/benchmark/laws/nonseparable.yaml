# Laws of our own in paper 2's operators. None is a sum or a product of functions of separate
# variables, nor a function of one.
nonseparable_1:
  formula: sin(x*y + x) + y
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
nonseparable_2:
  formula: log(x + y + x*y*y)
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
nonseparable_3:
  formula: exp(-x*y) + x/y
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
nonseparable_4:
  formula: sqrt(x*y + x) + y
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
nonseparable_5:
  formula: y + x/(x + y)
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
nonseparable_6:
  formula: cos(x*y) + x
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
nonseparable_7:
  formula: log(x*y + z) + x*z
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
    z: {low: 0.5, high: 2}
nonseparable_8:
  formula: x*y + sin(y*z) + x/z
  variables:
    x: {low: 0.5, high: 2}
    y: {low: 0.5, high: 2}
    z: {low: 0.5, high: 2}
