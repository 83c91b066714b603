# The Nguyen, Constant, Livermore, R, Keijzer, Jin and Korns problems, as Deep Symbolic
# Optimization lists them. Every variable is drawn uniformly.
Keijzer-1:
  formula: 0.3*x1*sin(2*pi*x1)
  rows: 21
  variables:
    x1: {low: -1, high: 1}
Keijzer-2:
  formula: 0.3*x1*sin(2*pi*x1)
  rows: 41
  variables:
    x1: {low: -2, high: 2}
Keijzer-3:
  formula: 0.3*x1*sin(2*pi*x1)
  rows: 61
  variables:
    x1: {low: -3, high: 3}
Keijzer-4:
  formula: x1**3*exp(-x1)*cos(x1)*sin(x1)*(sin(x1)**2*cos(x1) - 1)
  rows: 101
  variables:
    x1: {low: 0, high: 10}
Keijzer-5:
  formula: 30*x1*x3/((x1 - 10)*x2**2)
  rows: 1000
  variables:
    x1: {low: -1, high: 1}
    x2: {low: -1, high: 1}
    x3: {low: 1, high: 2}
Keijzer-6:
  formula: x1*(x1 + 1)/2
  rows: 50
  variables:
    x1: {low: 1, high: 50}
Keijzer-7:
  formula: log(x1)
  rows: 100
  variables:
    x1: {low: 1, high: 100}
Keijzer-8:
  formula: sqrt(x1)
  rows: 101
  variables:
    x1: {low: 0, high: 100}
Keijzer-9:
  formula: log(x1 + sqrt(x1**2 + 1))
  rows: 101
  variables:
    x1: {low: 0, high: 100}
Keijzer-10:
  formula: x1**x2
  rows: 100
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Keijzer-11:
  formula: x1*x2 + sin((x1 - 1)*(x2 - 1))
  rows: 20
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Keijzer-12:
  formula: x1**4 - x1**3 + x2**2/2 - x2
  rows: 20
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Keijzer-13:
  formula: 6*sin(x1)*cos(x2)
  rows: 20
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Keijzer-14:
  formula: 8/(2 + x1**2 + x2**2)
  rows: 20
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Keijzer-15:
  formula: x1**3/5 + x2**3/2 - x2 - x1
  rows: 20
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Korns-1:
  formula: 1.57 + 24.3*x4
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-2:
  formula: 0.23 + 14.2*((x4 + x2)/(3*x5))
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-3:
  formula: 4.9*((x4 - x1 + x2/x5)/(3*x5)) - 5.41
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-4:
  formula: 0.13*sin(x3) - 2.3
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-5:
  formula: 3 + 2.13*log(abs(x5))
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-6:
  formula: 1.3 + 0.13*sqrt(abs(x1))
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-7:
  formula: 2.1380940889*(1 - exp(-0.54723748542*x1))
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-8:
  formula: 6.87 + 11*sqrt(abs(7.23*x1*x4*x5))
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-9:
  formula: sqrt(abs(x1))/log(abs(x2))*(exp(x3)/x4**2)
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-10:
  formula: 0.81 + 24.3*((2*x2 + 3*x3**2)/(4*x4**3 + 5*x5**4))
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-11:
  formula: 6.87 + 11*cos(7.23*x1**3)
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Korns-12:
  formula: 2 - 2.1*cos(9.8*x1)*sin(1.3*x5)
  rows: 100
  variables:
    x1: {low: -50, high: 50}
    x2: {low: -50, high: 50}
    x3: {low: -50, high: 50}
    x4: {low: -50, high: 50}
    x5: {low: -50, high: 50}
Nguyen-1:
  formula: x1**3 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Nguyen-2:
  formula: x1**4 + x1**3 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Nguyen-3:
  formula: x1**5 + x1**4 + x1**3 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Nguyen-4:
  formula: x1**6 + x1**5 + x1**4 + x1**3 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Nguyen-5:
  formula: sin(x1**2)*cos(x1) - 1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Nguyen-6:
  formula: sin(x1) + sin(x1 + x1**2)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Nguyen-7:
  formula: log(x1 + 1) + log(x1**2 + 1)
  rows: 20
  variables:
    x1: {low: 0, high: 2}
Nguyen-8:
  formula: sqrt(x1)
  rows: 20
  variables:
    x1: {low: 0, high: 4}
Nguyen-9:
  formula: sin(x1) + sin(x2**2)
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Nguyen-10:
  formula: 2*sin(x1)*cos(x2)
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Nguyen-11:
  formula: x1**x2
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Nguyen-12:
  formula: x1**4 - x1**3 + x2**2/2 - x2
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Constant-1:
  formula: 3.39*x1**3 + 2.12*x1**2 + 1.78*x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Constant-2:
  formula: sin(x1**2)*cos(x1) - 0.75
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Constant-3:
  formula: sin(1.5*x1)*cos(0.5*x2)
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Constant-4:
  formula: 2.7*x1**x2
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Constant-5:
  formula: sqrt(1.23*x1)
  rows: 20
  variables:
    x1: {low: 0, high: 4}
Constant-6:
  formula: x1**0.426
  rows: 20
  variables:
    x1: {low: 0, high: 4}
Constant-7:
  formula: 2*sin(1.3*x1)*cos(x2)
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Constant-8:
  formula: log(x1 + 1.4) + log(x1**2 + 1.3)
  rows: 20
  variables:
    x1: {low: 0, high: 2}
Livermore-1:
  formula: 1/3 + x1 + sin(x1**2)
  rows: 1000
  variables:
    x1: {low: -10, high: 10}
Livermore-2:
  formula: sin(x1**2)*cos(x1) - 2
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-3:
  formula: sin(x1**3)*cos(x1**2) - 1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-4:
  formula: log(x1 + 1) + log(x1**2 + 1) + log(x1)
  rows: 20
  variables:
    x1: {low: 0, high: 2}
Livermore-5:
  formula: x1**4 - x1**3 + x2**2 - x2
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Livermore-6:
  formula: 4*x1**4 + 3*x1**3 + 2*x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-7:
  formula: (exp(x1) - exp(-1*x1))/2
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-8:
  formula: (exp(x1) + exp(-1*x1))/2
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-9:
  formula: x1**9 + x1**8 + x1**7 + x1**6 + x1**5 + x1**4 + x1**3 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-10:
  formula: 6*sin(x1)*cos(x2)
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Livermore-11:
  formula: x1**2*x2**2/(x1 + x2)
  rows: 50
  variables:
    x1: {low: -1, high: 1}
    x2: {low: -1, high: 1}
Livermore-12:
  formula: x1**5/x2**3
  rows: 50
  variables:
    x1: {low: -1, high: 1}
    x2: {low: -1, high: 1}
Livermore-13:
  formula: x1**(1/3)
  rows: 20
  variables:
    x1: {low: 0, high: 4}
Livermore-14:
  formula: x1**3 + x1**2 + x1 + sin(x1) + sin(x2**2)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
    x2: {low: -1, high: 1}
Livermore-15:
  formula: x1**(1/5)
  rows: 20
  variables:
    x1: {low: 0, high: 4}
Livermore-16:
  formula: x1**(2/3)
  rows: 20
  variables:
    x1: {low: 0, high: 4}
Livermore-17:
  formula: 4*sin(x1)*cos(x2)
  rows: 20
  variables:
    x1: {low: 0, high: 1}
    x2: {low: 0, high: 1}
Livermore-18:
  formula: sin(x1**2)*cos(x1) - 5
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-19:
  formula: log(x1**2 + x1) + log(x1**3 + x1)
  rows: 20
  variables:
    x1: {low: 0, high: 2}
Livermore-20:
  formula: x1**5 + x1**4 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-21:
  formula: exp(-1*x1**2)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-22:
  formula: x1**8 + x1**7 + x1**6 + x1**5 + x1**4 + x1**3 + x1**2 + x1
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Livermore-23:
  formula: exp(-0.5*x1**2)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
R1:
  formula: (x1 + 1)**3/(x1**2 - x1 + 1)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
R2:
  formula: (x1**5 - 3*x1**3 + 1)/(x1**2 + 1)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
R3:
  formula: (x1**6 + x1**5)/(x1**4 + x1**3 + x1**2 + x1 + 1)
  rows: 20
  variables:
    x1: {low: -1, high: 1}
Jin-1:
  formula: 2.5*x1**4 - 1.3*x1**3 + 0.5*x2**2 - 1.7*x2
  rows: 100
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Jin-2:
  formula: 8.0*x1**2 + 8.0*x2**3 - 15.0
  rows: 100
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Jin-3:
  formula: 0.2*x1**3 + 0.5*x2**3 - 1.2*x2 - 0.5*x1
  rows: 100
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Jin-4:
  formula: 1.5*exp(x1) + 5.0*cos(x2)
  rows: 100
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Jin-5:
  formula: 6.0*sin(x1)*cos(x2)
  rows: 100
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
Jin-6:
  formula: 1.35*x1*x2 + 5.5*sin((x1 - 1.0)*(x2 - 1.0))
  rows: 100
  variables:
    x1: {low: -3, high: 3}
    x2: {low: -3, high: 3}
