# The Feynman Symbolic Regression Database (Udrescu and Tegmark, 2020), under its names in PMLB.
# Units are in SI, with the mobility in I.43.16 corrected.
feynman_I_6_2a:
  formula: exp(-theta**2/2)/sqrt(2*pi)
  unit: '1'
  variables:
    theta: {low: 1, high: 3, unit: '1'}
feynman_I_6_2:
  formula: exp(-(theta/sigma)**2/2)/(sqrt(2*pi)*sigma)
  unit: '1'
  variables:
    sigma: {low: 1, high: 3, unit: '1'}
    theta: {low: 1, high: 3, unit: '1'}
feynman_I_6_2b:
  formula: exp(-((theta-theta1)/sigma)**2/2)/(sqrt(2*pi)*sigma)
  unit: '1'
  variables:
    sigma: {low: 1, high: 3, unit: '1'}
    theta: {low: 1, high: 3, unit: '1'}
    theta1: {low: 1, high: 3, unit: '1'}
feynman_I_8_14:
  formula: sqrt((x2-x1)**2+(y2-y1)**2)
  unit: m
  variables:
    x1: {low: 1, high: 5, unit: m}
    x2: {low: 1, high: 5, unit: m}
    y1: {low: 1, high: 5, unit: m}
    y2: {low: 1, high: 5, unit: m}
feynman_I_9_18:
  formula: G*m1*m2/((x2-x1)**2+(y2-y1)**2+(z2-z1)**2)
  unit: kg*m/s**2
  variables:
    m1: {low: 1, high: 2, unit: kg}
    m2: {low: 1, high: 2, unit: kg}
    G: {low: 1, high: 2, unit: m**3/(kg*s**2)}
    x1: {low: 3, high: 4, unit: m}
    x2: {low: 1, high: 2, unit: m}
    y1: {low: 3, high: 4, unit: m}
    y2: {low: 1, high: 2, unit: m}
    z1: {low: 3, high: 4, unit: m}
    z2: {low: 1, high: 2, unit: m}
feynman_I_10_7:
  formula: m_0/sqrt(1-v**2/c**2)
  unit: kg
  variables:
    m_0: {low: 1, high: 5, unit: kg}
    v: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 10, unit: m/s}
feynman_I_11_19:
  formula: x1*y1+x2*y2+x3*y3
  unit: m**2
  variables:
    x1: {low: 1, high: 5, unit: m}
    x2: {low: 1, high: 5, unit: m}
    x3: {low: 1, high: 5, unit: m}
    y1: {low: 1, high: 5, unit: m}
    y2: {low: 1, high: 5, unit: m}
    y3: {low: 1, high: 5, unit: m}
feynman_I_12_1:
  formula: mu*Nn
  unit: kg*m/s**2
  variables:
    mu: {low: 1, high: 5, unit: '1'}
    Nn: {low: 1, high: 5, unit: kg*m/s**2}
feynman_I_12_2:
  formula: q1*q2*r/(4*pi*epsilon*r**3)
  unit: kg*m/s**2
  variables:
    q1: {low: 1, high: 5, unit: s*A}
    q2: {low: 1, high: 5, unit: s*A}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    r: {low: 1, high: 5, unit: m}
feynman_I_12_4:
  formula: q1*r/(4*pi*epsilon*r**3)
  unit: kg*m/(s**3*A)
  variables:
    q1: {low: 1, high: 5, unit: s*A}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    r: {low: 1, high: 5, unit: m}
feynman_I_12_5:
  formula: q2*Ef
  unit: kg*m/s**2
  variables:
    q2: {low: 1, high: 5, unit: s*A}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
feynman_I_12_11:
  formula: q*(Ef+B*v*sin(theta))
  unit: kg*m/s**2
  variables:
    q: {low: 1, high: 5, unit: s*A}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    v: {low: 1, high: 5, unit: m/s}
    theta: {low: 1, high: 5, unit: '1'}
feynman_I_13_4:
  formula: 1/2*m*(v**2+u**2+w**2)
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 5, unit: kg}
    v: {low: 1, high: 5, unit: m/s}
    u: {low: 1, high: 5, unit: m/s}
    w: {low: 1, high: 5, unit: m/s}
feynman_I_13_12:
  formula: G*m1*m2*(1/r2-1/r1)
  unit: kg*m**2/s**2
  variables:
    m1: {low: 1, high: 5, unit: kg}
    m2: {low: 1, high: 5, unit: kg}
    r1: {low: 1, high: 5, unit: m}
    r2: {low: 1, high: 5, unit: m}
    G: {low: 1, high: 5, unit: m**3/(kg*s**2)}
feynman_I_14_3:
  formula: m*g*z
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 5, unit: kg}
    g: {low: 1, high: 5, unit: m/s**2}
    z: {low: 1, high: 5, unit: m}
feynman_I_14_4:
  formula: 1/2*k_spring*x**2
  unit: kg*m**2/s**2
  variables:
    k_spring: {low: 1, high: 5, unit: kg/s**2}
    x: {low: 1, high: 5, unit: m}
feynman_I_15_3x:
  formula: (x-u*t)/sqrt(1-u**2/c**2)
  unit: m
  variables:
    x: {low: 5, high: 10, unit: m}
    u: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 20, unit: m/s}
    t: {low: 1, high: 2, unit: s}
feynman_I_15_3t:
  formula: (t-u*x/c**2)/sqrt(1-u**2/c**2)
  unit: s
  variables:
    x: {low: 1, high: 5, unit: m}
    c: {low: 3, high: 10, unit: m/s}
    u: {low: 1, high: 2, unit: m/s}
    t: {low: 1, high: 5, unit: s}
feynman_I_15_10:
  formula: m_0*v/sqrt(1-v**2/c**2)
  unit: kg*m/s
  variables:
    m_0: {low: 1, high: 5, unit: kg}
    v: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 10, unit: m/s}
feynman_I_16_6:
  formula: (u+v)/(1+u*v/c**2)
  unit: m/s
  variables:
    c: {low: 1, high: 5, unit: m/s}
    v: {low: 1, high: 5, unit: m/s}
    u: {low: 1, high: 5, unit: m/s}
feynman_I_18_4:
  formula: (m1*r1+m2*r2)/(m1+m2)
  unit: m
  variables:
    m1: {low: 1, high: 5, unit: kg}
    m2: {low: 1, high: 5, unit: kg}
    r1: {low: 1, high: 5, unit: m}
    r2: {low: 1, high: 5, unit: m}
feynman_I_18_12:
  formula: r*F*sin(theta)
  unit: kg*m**2/s**2
  variables:
    r: {low: 1, high: 5, unit: m}
    F: {low: 1, high: 5, unit: kg*m/s**2}
    theta: {low: 0, high: 5, unit: '1'}
feynman_I_18_14:
  formula: m*r*v*sin(theta)
  unit: kg*m**2/s
  variables:
    m: {low: 1, high: 5, unit: kg}
    r: {low: 1, high: 5, unit: m}
    v: {low: 1, high: 5, unit: m/s}
    theta: {low: 1, high: 5, unit: '1'}
feynman_I_24_6:
  formula: 1/2*m*(omega**2+omega_0**2)*1/2*x**2
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 3, unit: kg}
    omega: {low: 1, high: 3, unit: 1/s}
    omega_0: {low: 1, high: 3, unit: 1/s}
    x: {low: 1, high: 3, unit: m}
feynman_I_25_13:
  formula: q/C
  unit: kg*m**2/(s**3*A)
  variables:
    q: {low: 1, high: 5, unit: s*A}
    C: {low: 1, high: 5, unit: s**4*A**2/(kg*m**2)}
feynman_I_26_2:
  formula: asin(n*sin(theta2))
  unit: '1'
  variables:
    n: {low: 0, high: 1, unit: '1'}
    theta2: {low: 1, high: 5, unit: '1'}
feynman_I_27_6:
  formula: 1/(1/d1+n/d2)
  unit: m
  variables:
    d1: {low: 1, high: 5, unit: m}
    d2: {low: 1, high: 5, unit: m}
    n: {low: 1, high: 5, unit: '1'}
feynman_I_29_4:
  formula: omega/c
  unit: 1/m
  variables:
    omega: {low: 1, high: 10, unit: 1/s}
    c: {low: 1, high: 10, unit: m/s}
feynman_I_29_16:
  formula: sqrt(x1**2+x2**2-2*x1*x2*cos(theta1-theta2))
  unit: m
  variables:
    x1: {low: 1, high: 5, unit: m}
    x2: {low: 1, high: 5, unit: m}
    theta1: {low: 1, high: 5, unit: '1'}
    theta2: {low: 1, high: 5, unit: '1'}
feynman_I_30_3:
  formula: Int_0*sin(n*theta/2)**2/sin(theta/2)**2
  unit: kg/s**3
  variables:
    Int_0: {low: 1, high: 5, unit: kg/s**3}
    theta: {low: 1, high: 5, unit: '1'}
    n: {low: 1, high: 5, unit: '1'}
feynman_I_30_5:
  formula: asin(lambd/(n*d))
  unit: '1'
  variables:
    lambd: {low: 1, high: 2, unit: m}
    d: {low: 2, high: 5, unit: m}
    n: {low: 1, high: 5, unit: '1'}
feynman_I_32_5:
  formula: q**2*a**2/(6*pi*epsilon*c**3)
  unit: kg*m**2/s**3
  variables:
    q: {low: 1, high: 5, unit: s*A}
    a: {low: 1, high: 5, unit: m/s**2}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    c: {low: 1, high: 5, unit: m/s}
feynman_I_32_17:
  formula: (1/2*epsilon*c*Ef**2)*(8*pi*r**2/3)*(omega**4/(omega**2-omega_0**2)**2)
  unit: kg*m**2/s**3
  variables:
    epsilon: {low: 1, high: 2, unit: s**4*A**2/(kg*m**3)}
    c: {low: 1, high: 2, unit: m/s}
    Ef: {low: 1, high: 2, unit: kg*m/(s**3*A)}
    r: {low: 1, high: 2, unit: m}
    omega: {low: 1, high: 2, unit: 1/s}
    omega_0: {low: 3, high: 5, unit: 1/s}
feynman_I_34_8:
  formula: q*v*B/p
  unit: 1/s
  variables:
    q: {low: 1, high: 5, unit: s*A}
    v: {low: 1, high: 5, unit: m/s}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    p: {low: 1, high: 5, unit: kg*m/s}
feynman_I_34_1:
  formula: omega_0/(1-v/c)
  unit: 1/s
  variables:
    c: {low: 3, high: 10, unit: m/s}
    v: {low: 1, high: 2, unit: m/s}
    omega_0: {low: 1, high: 5, unit: 1/s}
feynman_I_34_14:
  formula: (1+v/c)/sqrt(1-v**2/c**2)*omega_0
  unit: 1/s
  variables:
    c: {low: 3, high: 10, unit: m/s}
    v: {low: 1, high: 2, unit: m/s}
    omega_0: {low: 1, high: 5, unit: 1/s}
feynman_I_34_27:
  formula: (h/(2*pi))*omega
  unit: kg*m**2/s**2
  variables:
    omega: {low: 1, high: 5, unit: 1/s}
    h: {low: 1, high: 5, unit: kg*m**2/s}
feynman_I_37_4:
  formula: I1+I2+2*sqrt(I1*I2)*cos(delta)
  unit: kg/s**3
  variables:
    I1: {low: 1, high: 5, unit: kg/s**3}
    I2: {low: 1, high: 5, unit: kg/s**3}
    delta: {low: 1, high: 5, unit: '1'}
feynman_I_38_12:
  formula: 4*pi*epsilon*(h/(2*pi))**2/(m*q**2)
  unit: m
  variables:
    m: {low: 1, high: 5, unit: kg}
    q: {low: 1, high: 5, unit: s*A}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
feynman_I_39_1:
  formula: 3/2*pr*V
  unit: kg*m**2/s**2
  variables:
    pr: {low: 1, high: 5, unit: kg/(m*s**2)}
    V: {low: 1, high: 5, unit: m**3}
feynman_I_39_11:
  formula: 1/(gamma-1)*pr*V
  unit: kg*m**2/s**2
  variables:
    gamma: {low: 2, high: 5, unit: '1'}
    pr: {low: 1, high: 5, unit: kg/(m*s**2)}
    V: {low: 1, high: 5, unit: m**3}
feynman_I_39_22:
  formula: n*kb*T/V
  unit: kg/(m*s**2)
  variables:
    n: {low: 1, high: 5, unit: '1'}
    T: {low: 1, high: 5, unit: K}
    V: {low: 1, high: 5, unit: m**3}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
feynman_I_40_1:
  formula: n_0*exp(-m*g*x/(kb*T))
  unit: '1'
  variables:
    n_0: {low: 1, high: 5, unit: '1'}
    m: {low: 1, high: 5, unit: kg}
    x: {low: 1, high: 5, unit: m}
    T: {low: 1, high: 5, unit: K}
    g: {low: 1, high: 5, unit: m/s**2}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
feynman_I_41_16:
  formula: h/(2*pi)*omega**3/(pi**2*c**2*(exp((h/(2*pi))*omega/(kb*T))-1))
  unit: kg/s**2
  variables:
    omega: {low: 1, high: 5, unit: 1/s}
    T: {low: 1, high: 5, unit: K}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    c: {low: 1, high: 5, unit: m/s}
feynman_I_43_16:
  formula: mu_drift*q*Volt/d
  unit: m/s
  variables:
    mu_drift: {low: 1, high: 5, unit: s/kg}
    q: {low: 1, high: 5, unit: s*A}
    Volt: {low: 1, high: 5, unit: kg*m**2/(s**3*A)}
    d: {low: 1, high: 5, unit: m}
feynman_I_43_31:
  formula: mob*kb*T
  unit: m**2/s
  variables:
    mob: {low: 1, high: 5, unit: s/kg}
    T: {low: 1, high: 5, unit: K}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
feynman_I_43_43:
  formula: 1/(gamma-1)*kb*v/A
  unit: kg*m/(s**3*K)
  variables:
    gamma: {low: 2, high: 5, unit: '1'}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    A: {low: 1, high: 5, unit: m**2}
    v: {low: 1, high: 5, unit: m/s}
feynman_I_44_4:
  formula: n*kb*T*log(V2/V1)
  unit: kg*m**2/s**2
  variables:
    n: {low: 1, high: 5, unit: '1'}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 5, unit: K}
    V1: {low: 1, high: 5, unit: m**3}
    V2: {low: 1, high: 5, unit: m**3}
feynman_I_47_23:
  formula: sqrt(gamma*pr/rho)
  unit: m/s
  variables:
    gamma: {low: 1, high: 5, unit: '1'}
    pr: {low: 1, high: 5, unit: kg/(m*s**2)}
    rho: {low: 1, high: 5, unit: kg/m**3}
feynman_I_48_2:
  formula: m*c**2/sqrt(1-v**2/c**2)
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 5, unit: kg}
    v: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 10, unit: m/s}
feynman_I_50_26:
  formula: x1*(cos(omega*t)+alpha*cos(omega*t)**2)
  unit: m
  variables:
    x1: {low: 1, high: 3, unit: m}
    omega: {low: 1, high: 3, unit: 1/s}
    t: {low: 1, high: 3, unit: s}
    alpha: {low: 1, high: 3, unit: '1'}
feynman_II_2_42:
  formula: kappa*(T2-T1)*A/d
  unit: kg*m**2/s**3
  variables:
    kappa: {low: 1, high: 5, unit: kg*m/(s**3*K)}
    T1: {low: 1, high: 5, unit: K}
    T2: {low: 1, high: 5, unit: K}
    A: {low: 1, high: 5, unit: m**2}
    d: {low: 1, high: 5, unit: m}
feynman_II_3_24:
  formula: Pwr/(4*pi*r**2)
  unit: kg/s**3
  variables:
    Pwr: {low: 1, high: 5, unit: kg*m**2/s**3}
    r: {low: 1, high: 5, unit: m}
feynman_II_4_23:
  formula: q/(4*pi*epsilon*r)
  unit: kg*m**2/(s**3*A)
  variables:
    q: {low: 1, high: 5, unit: s*A}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    r: {low: 1, high: 5, unit: m}
feynman_II_6_11:
  formula: 1/(4*pi*epsilon)*p_d*cos(theta)/r**2
  unit: kg*m**2/(s**3*A)
  variables:
    epsilon: {low: 1, high: 3, unit: s**4*A**2/(kg*m**3)}
    p_d: {low: 1, high: 3, unit: m*s*A}
    theta: {low: 1, high: 3, unit: '1'}
    r: {low: 1, high: 3, unit: m}
feynman_II_6_15a:
  formula: p_d/(4*pi*epsilon)*3*z/r**5*sqrt(x**2+y**2)
  unit: kg*m/(s**3*A)
  variables:
    epsilon: {low: 1, high: 3, unit: s**4*A**2/(kg*m**3)}
    p_d: {low: 1, high: 3, unit: m*s*A}
    r: {low: 1, high: 3, unit: m}
    x: {low: 1, high: 3, unit: m}
    y: {low: 1, high: 3, unit: m}
    z: {low: 1, high: 3, unit: m}
feynman_II_6_15b:
  formula: p_d/(4*pi*epsilon)*3*cos(theta)*sin(theta)/r**3
  unit: kg*m/(s**3*A)
  variables:
    epsilon: {low: 1, high: 3, unit: s**4*A**2/(kg*m**3)}
    p_d: {low: 1, high: 3, unit: m*s*A}
    theta: {low: 1, high: 3, unit: '1'}
    r: {low: 1, high: 3, unit: m}
feynman_II_8_7:
  formula: 3/5*q**2/(4*pi*epsilon*d)
  unit: kg*m**2/s**2
  variables:
    q: {low: 1, high: 5, unit: s*A}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    d: {low: 1, high: 5, unit: m}
feynman_II_8_31:
  formula: epsilon*Ef**2/2
  unit: kg/(m*s**2)
  variables:
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
feynman_II_10_9:
  formula: sigma_den/epsilon*1/(1+chi)
  unit: kg*m/(s**3*A)
  variables:
    sigma_den: {low: 1, high: 5, unit: s*A/m**2}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    chi: {low: 1, high: 5, unit: '1'}
feynman_II_11_3:
  formula: q*Ef/(m*(omega_0**2-omega**2))
  unit: m
  variables:
    q: {low: 1, high: 3, unit: s*A}
    Ef: {low: 1, high: 3, unit: kg*m/(s**3*A)}
    m: {low: 1, high: 3, unit: kg}
    omega_0: {low: 3, high: 5, unit: 1/s}
    omega: {low: 1, high: 2, unit: 1/s}
feynman_II_11_17:
  formula: n_0*(1+p_d*Ef*cos(theta)/(kb*T))
  unit: '1'
  variables:
    n_0: {low: 1, high: 3, unit: '1'}
    kb: {low: 1, high: 3, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 3, unit: K}
    theta: {low: 1, high: 3, unit: '1'}
    p_d: {low: 1, high: 3, unit: m*s*A}
    Ef: {low: 1, high: 3, unit: kg*m/(s**3*A)}
feynman_II_11_20:
  formula: n_rho*p_d**2*Ef/(3*kb*T)
  unit: s*A/m**2
  variables:
    n_rho: {low: 1, high: 5, unit: 1/m**3}
    p_d: {low: 1, high: 5, unit: m*s*A}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 5, unit: K}
feynman_II_11_27:
  formula: n*alpha/(1-(n*alpha/3))*epsilon*Ef
  unit: s*A/m**2
  variables:
    n: {low: 0, high: 1, unit: '1'}
    alpha: {low: 0, high: 1, unit: '1'}
    epsilon: {low: 1, high: 2, unit: s**4*A**2/(kg*m**3)}
    Ef: {low: 1, high: 2, unit: kg*m/(s**3*A)}
feynman_II_11_28:
  formula: 1+n*alpha/(1-(n*alpha/3))
  unit: '1'
  variables:
    n: {low: 0, high: 1, unit: '1'}
    alpha: {low: 0, high: 1, unit: '1'}
feynman_II_13_17:
  formula: 1/(4*pi*epsilon*c**2)*2*I/r
  unit: kg/(s**2*A)
  variables:
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    c: {low: 1, high: 5, unit: m/s}
    I: {low: 1, high: 5, unit: A}
    r: {low: 1, high: 5, unit: m}
feynman_II_13_23:
  formula: rho_c_0/sqrt(1-v**2/c**2)
  unit: s*A/m**3
  variables:
    rho_c_0: {low: 1, high: 5, unit: s*A/m**3}
    v: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 10, unit: m/s}
feynman_II_13_34:
  formula: rho_c_0*v/sqrt(1-v**2/c**2)
  unit: A/m**2
  variables:
    rho_c_0: {low: 1, high: 5, unit: s*A/m**3}
    v: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 10, unit: m/s}
feynman_II_15_4:
  formula: -mom*B*cos(theta)
  unit: kg*m**2/s**2
  variables:
    mom: {low: 1, high: 5, unit: m**2*A}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    theta: {low: 1, high: 5, unit: '1'}
feynman_II_15_5:
  formula: -p_d*Ef*cos(theta)
  unit: kg*m**2/s**2
  variables:
    p_d: {low: 1, high: 5, unit: m*s*A}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
    theta: {low: 1, high: 5, unit: '1'}
feynman_II_21_32:
  formula: q/(4*pi*epsilon*r*(1-v/c))
  unit: kg*m**2/(s**3*A)
  variables:
    q: {low: 1, high: 5, unit: s*A}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    r: {low: 1, high: 5, unit: m}
    v: {low: 1, high: 2, unit: m/s}
    c: {low: 3, high: 10, unit: m/s}
feynman_II_24_17:
  formula: sqrt(omega**2/c**2-pi**2/d**2)
  unit: 1/m
  variables:
    omega: {low: 4, high: 6, unit: 1/s}
    c: {low: 1, high: 2, unit: m/s}
    d: {low: 2, high: 4, unit: m}
feynman_II_27_16:
  formula: epsilon*c*Ef**2
  unit: kg/s**3
  variables:
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    c: {low: 1, high: 5, unit: m/s}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
feynman_II_27_18:
  formula: epsilon*Ef**2
  unit: kg/(m*s**2)
  variables:
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
feynman_II_34_2a:
  formula: q*v/(2*pi*r)
  unit: A
  variables:
    q: {low: 1, high: 5, unit: s*A}
    v: {low: 1, high: 5, unit: m/s}
    r: {low: 1, high: 5, unit: m}
feynman_II_34_2:
  formula: q*v*r/2
  unit: m**2*A
  variables:
    q: {low: 1, high: 5, unit: s*A}
    v: {low: 1, high: 5, unit: m/s}
    r: {low: 1, high: 5, unit: m}
feynman_II_34_11:
  formula: g_*q*B/(2*m)
  unit: 1/s
  variables:
    g_: {low: 1, high: 5, unit: '1'}
    q: {low: 1, high: 5, unit: s*A}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    m: {low: 1, high: 5, unit: kg}
feynman_II_34_29a:
  formula: q*h/(4*pi*m)
  unit: m**2*A
  variables:
    q: {low: 1, high: 5, unit: s*A}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    m: {low: 1, high: 5, unit: kg}
feynman_II_34_29b:
  formula: g_*mom*B*Jz/(h/(2*pi))
  unit: kg*m**2/s**2
  variables:
    g_: {low: 1, high: 5, unit: '1'}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    Jz: {low: 1, high: 5, unit: kg*m**2/s}
    mom: {low: 1, high: 5, unit: m**2*A}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
feynman_II_35_18:
  formula: n_0/(exp(mom*B/(kb*T))+exp(-mom*B/(kb*T)))
  unit: '1'
  variables:
    n_0: {low: 1, high: 3, unit: '1'}
    kb: {low: 1, high: 3, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 3, unit: K}
    mom: {low: 1, high: 3, unit: m**2*A}
    B: {low: 1, high: 3, unit: kg/(s**2*A)}
feynman_II_35_21:
  formula: n_rho*mom*tanh(mom*B/(kb*T))
  unit: A/m
  variables:
    n_rho: {low: 1, high: 5, unit: 1/m**3}
    mom: {low: 1, high: 5, unit: m**2*A}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 5, unit: K}
feynman_II_36_38:
  formula: mom*H/(kb*T)+(mom*alpha)/(epsilon*c**2*kb*T)*M
  unit: '1'
  variables:
    mom: {low: 1, high: 3, unit: m**2*A}
    H: {low: 1, high: 3, unit: kg/(s**2*A)}
    kb: {low: 1, high: 3, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 3, unit: K}
    alpha: {low: 1, high: 3, unit: '1'}
    epsilon: {low: 1, high: 3, unit: s**4*A**2/(kg*m**3)}
    c: {low: 1, high: 3, unit: m/s}
    M: {low: 1, high: 3, unit: A/m}
feynman_II_37_1:
  formula: mom*(1+chi)*B
  unit: kg*m**2/s**2
  variables:
    mom: {low: 1, high: 5, unit: m**2*A}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    chi: {low: 1, high: 5, unit: '1'}
feynman_II_38_3:
  formula: Y*A*x/d
  unit: kg*m/s**2
  variables:
    Y: {low: 1, high: 5, unit: kg/(m*s**2)}
    A: {low: 1, high: 5, unit: m**2}
    d: {low: 1, high: 5, unit: m}
    x: {low: 1, high: 5, unit: m}
feynman_II_38_14:
  formula: Y/(2*(1+sigma))
  unit: kg/(m*s**2)
  variables:
    Y: {low: 1, high: 5, unit: kg/(m*s**2)}
    sigma: {low: 1, high: 5, unit: '1'}
feynman_III_4_32:
  formula: 1/(exp((h/(2*pi))*omega/(kb*T))-1)
  unit: '1'
  variables:
    h: {low: 1, high: 5, unit: kg*m**2/s}
    omega: {low: 1, high: 5, unit: 1/s}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 5, unit: K}
feynman_III_4_33:
  formula: (h/(2*pi))*omega/(exp((h/(2*pi))*omega/(kb*T))-1)
  unit: kg*m**2/s**2
  variables:
    h: {low: 1, high: 5, unit: kg*m**2/s}
    omega: {low: 1, high: 5, unit: 1/s}
    kb: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 5, unit: K}
feynman_III_7_38:
  formula: 2*mom*B/(h/(2*pi))
  unit: 1/s
  variables:
    mom: {low: 1, high: 5, unit: m**2*A}
    B: {low: 1, high: 5, unit: kg/(s**2*A)}
    h: {low: 1, high: 5, unit: kg*m**2/s}
feynman_III_8_54:
  formula: sin(E_n*t/(h/(2*pi)))**2
  unit: '1'
  variables:
    E_n: {low: 1, high: 2, unit: kg*m**2/s**2}
    t: {low: 1, high: 2, unit: s}
    h: {low: 1, high: 4, unit: kg*m**2/s}
feynman_III_9_52:
  formula: (p_d*Ef*t/(h/(2*pi)))*sin((omega-omega_0)*t/2)**2/((omega-omega_0)*t/2)**2
  unit: '1'
  variables:
    p_d: {low: 1, high: 3, unit: m*s*A}
    Ef: {low: 1, high: 3, unit: kg*m/(s**3*A)}
    t: {low: 1, high: 3, unit: s}
    h: {low: 1, high: 3, unit: kg*m**2/s}
    omega: {low: 1, high: 5, unit: 1/s}
    omega_0: {low: 1, high: 5, unit: 1/s}
feynman_III_10_19:
  formula: mom*sqrt(Bx**2+By**2+Bz**2)
  unit: kg*m**2/s**2
  variables:
    mom: {low: 1, high: 5, unit: m**2*A}
    Bx: {low: 1, high: 5, unit: kg/(s**2*A)}
    By: {low: 1, high: 5, unit: kg/(s**2*A)}
    Bz: {low: 1, high: 5, unit: kg/(s**2*A)}
feynman_III_12_43:
  formula: n*(h/(2*pi))
  unit: kg*m**2/s
  variables:
    n: {low: 1, high: 5, unit: '1'}
    h: {low: 1, high: 5, unit: kg*m**2/s}
feynman_III_13_18:
  formula: 2*E_n*d**2*k/(h/(2*pi))
  unit: m/s
  variables:
    E_n: {low: 1, high: 5, unit: kg*m**2/s**2}
    d: {low: 1, high: 5, unit: m}
    k: {low: 1, high: 5, unit: 1/m}
    h: {low: 1, high: 5, unit: kg*m**2/s}
feynman_III_14_14:
  formula: I_0*(exp(q*Volt/(kb*T))-1)
  unit: A
  variables:
    I_0: {low: 1, high: 5, unit: A}
    q: {low: 1, high: 2, unit: s*A}
    Volt: {low: 1, high: 2, unit: kg*m**2/(s**3*A)}
    kb: {low: 1, high: 2, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 2, unit: K}
feynman_III_15_12:
  formula: 2*U*(1-cos(k*d))
  unit: kg*m**2/s**2
  variables:
    U: {low: 1, high: 5, unit: kg*m**2/s**2}
    k: {low: 1, high: 5, unit: 1/m}
    d: {low: 1, high: 5, unit: m}
feynman_III_15_14:
  formula: (h/(2*pi))**2/(2*E_n*d**2)
  unit: kg
  variables:
    h: {low: 1, high: 5, unit: kg*m**2/s}
    E_n: {low: 1, high: 5, unit: kg*m**2/s**2}
    d: {low: 1, high: 5, unit: m}
feynman_III_15_27:
  formula: 2*pi*alpha/(n*d)
  unit: 1/m
  variables:
    alpha: {low: 1, high: 5, unit: '1'}
    n: {low: 1, high: 5, unit: '1'}
    d: {low: 1, high: 5, unit: m}
feynman_III_17_37:
  formula: beta*(1+alpha*cos(theta))
  unit: '1'
  variables:
    beta: {low: 1, high: 5, unit: '1'}
    alpha: {low: 1, high: 5, unit: '1'}
    theta: {low: 1, high: 5, unit: '1'}
feynman_III_19_51:
  formula: -m*q**4/(2*(4*pi*epsilon)**2*(h/(2*pi))**2)*(1/n**2)
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 5, unit: kg}
    q: {low: 1, high: 5, unit: s*A}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    n: {low: 1, high: 5, unit: '1'}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
feynman_III_21_20:
  formula: -rho_c_0*q*A_vec/m
  unit: A/m**2
  variables:
    rho_c_0: {low: 1, high: 5, unit: s*A/m**3}
    q: {low: 1, high: 5, unit: s*A}
    A_vec: {low: 1, high: 5, unit: kg*m/(s**2*A)}
    m: {low: 1, high: 5, unit: kg}
feynman_test_1:
  formula: (Z_1*Z_2*alpha*hbar*c/(4*E_n*sin(theta/2)**2))**2
  unit: m**2
  variables:
    Z_1: {low: 1, high: 2, unit: '1'}
    Z_2: {low: 1, high: 2, unit: '1'}
    alpha: {low: 1, high: 2, unit: '1'}
    hbar: {low: 1, high: 2, unit: kg*m**2/s}
    c: {low: 1, high: 2, unit: m/s}
    E_n: {low: 1, high: 3, unit: kg*m**2/s**2}
    theta: {low: 1, high: 3, unit: '1'}
feynman_test_2:
  formula: m*k_G/L**2*(1+sqrt(1+2*E_n*L**2/(m*k_G**2))*cos(theta1-theta2))
  unit: 1/m
  variables:
    m: {low: 1, high: 3, unit: kg}
    k_G: {low: 1, high: 3, unit: kg*m**3/s**2}
    L: {low: 1, high: 3, unit: kg*m**2/s}
    E_n: {low: 1, high: 3, unit: kg*m**2/s**2}
    theta1: {low: 0, high: 6, unit: '1'}
    theta2: {low: 0, high: 6, unit: '1'}
feynman_test_3:
  formula: d*(1-alpha**2)/(1+alpha*cos(theta1-theta2))
  unit: m
  variables:
    d: {low: 1, high: 3, unit: m}
    alpha: {low: 2, high: 4, unit: '1'}
    theta1: {low: 4, high: 5, unit: '1'}
    theta2: {low: 4, high: 5, unit: '1'}
feynman_test_4:
  formula: sqrt(2/m*(E_n-U-L**2/(2*m*r**2)))
  unit: m/s
  variables:
    m: {low: 1, high: 3, unit: kg}
    E_n: {low: 8, high: 12, unit: kg*m**2/s**2}
    U: {low: 1, high: 3, unit: kg*m**2/s**2}
    L: {low: 1, high: 3, unit: kg*m**2/s}
    r: {low: 1, high: 3, unit: m}
feynman_test_5:
  formula: 2*pi*d**(3/2)/sqrt(G*(m1+m2))
  unit: s
  variables:
    d: {low: 1, high: 3, unit: m}
    G: {low: 1, high: 3, unit: m**3/(kg*s**2)}
    m1: {low: 1, high: 3, unit: kg}
    m2: {low: 1, high: 3, unit: kg}
feynman_test_6:
  formula: sqrt(1+2*epsilon**2*E_n*L**2/(m*(Z_1*Z_2*q**2)**2))
  unit: '1'
  variables:
    epsilon: {low: 1, high: 3, unit: s**4*A**2/(kg*m**3)}
    L: {low: 1, high: 3, unit: kg*m**2/s}
    m: {low: 1, high: 3, unit: kg}
    Z_1: {low: 1, high: 3, unit: '1'}
    Z_2: {low: 1, high: 3, unit: '1'}
    q: {low: 1, high: 3, unit: s*A}
    E_n: {low: 1, high: 3, unit: kg*m**2/s**2}
feynman_test_7:
  formula: sqrt(8*pi*G*rho/3-alpha*c**2/d**2)
  unit: 1/s
  variables:
    G: {low: 1, high: 3, unit: m**3/(kg*s**2)}
    rho: {low: 1, high: 3, unit: kg/m**3}
    alpha: {low: 1, high: 2, unit: '1'}
    c: {low: 1, high: 2, unit: m/s}
    d: {low: 1, high: 3, unit: m}
feynman_test_8:
  formula: E_n/(1+E_n/(m*c**2)*(1-cos(theta)))
  unit: kg*m**2/s**2
  variables:
    E_n: {low: 1, high: 3, unit: kg*m**2/s**2}
    m: {low: 1, high: 3, unit: kg}
    c: {low: 1, high: 3, unit: m/s}
    theta: {low: 1, high: 3, unit: '1'}
feynman_test_9:
  formula: -32/5*G**4/c**5*(m1*m2)**2*(m1+m2)/r**5
  unit: kg*m**2/s**3
  variables:
    G: {low: 1, high: 2, unit: m**3/(kg*s**2)}
    c: {low: 1, high: 2, unit: m/s}
    m1: {low: 1, high: 5, unit: kg}
    m2: {low: 1, high: 5, unit: kg}
    r: {low: 1, high: 2, unit: m}
feynman_test_10:
  formula: acos((cos(theta2)-v/c)/(1-v/c*cos(theta2)))
  unit: '1'
  variables:
    c: {low: 4, high: 6, unit: m/s}
    v: {low: 1, high: 3, unit: m/s}
    theta2: {low: 1, high: 3, unit: '1'}
feynman_test_11:
  formula: I_0*(sin(alpha/2)*sin(n*delta/2)/(alpha/2*sin(delta/2)))**2
  unit: A
  variables:
    I_0: {low: 1, high: 3, unit: A}
    alpha: {low: 1, high: 3, unit: '1'}
    delta: {low: 1, high: 3, unit: '1'}
    n: {low: 1, high: 2, unit: '1'}
feynman_test_12:
  formula: q/(4*pi*epsilon*y**2)*(4*pi*epsilon*Volt*d-q*d*y**3/(y**2-d**2)**2)
  unit: kg*m/s**2
  variables:
    q: {low: 1, high: 5, unit: s*A}
    y: {low: 1, high: 3, unit: m}
    Volt: {low: 1, high: 5, unit: kg*m**2/(s**3*A)}
    d: {low: 4, high: 6, unit: m}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
feynman_test_13:
  formula: 1/(4*pi*epsilon)*q/sqrt(r**2+d**2-2*r*d*cos(alpha))
  unit: kg*m**2/(s**3*A)
  variables:
    q: {low: 1, high: 5, unit: s*A}
    r: {low: 1, high: 3, unit: m}
    d: {low: 4, high: 6, unit: m}
    alpha: {low: 0, high: 6, unit: '1'}
    epsilon: {low: 1, high: 5, unit: s**4*A**2/(kg*m**3)}
feynman_test_14:
  formula: Ef*cos(theta)*(-r+d**3/r**2*(alpha-1)/(alpha+2))
  unit: kg*m**2/(s**3*A)
  variables:
    Ef: {low: 1, high: 5, unit: kg*m/(s**3*A)}
    theta: {low: 0, high: 6, unit: '1'}
    r: {low: 1, high: 5, unit: m}
    d: {low: 1, high: 5, unit: m}
    alpha: {low: 1, high: 5, unit: '1'}
feynman_test_15:
  formula: sqrt(1-v**2/c**2)*omega/(1+v/c*cos(theta))
  unit: 1/s
  variables:
    c: {low: 5, high: 20, unit: m/s}
    v: {low: 1, high: 3, unit: m/s}
    omega: {low: 1, high: 5, unit: 1/s}
    theta: {low: 0, high: 6, unit: '1'}
feynman_test_16:
  formula: sqrt((p-q*A_vec)**2*c**2+m**2*c**4)+q*Volt
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 5, unit: kg}
    c: {low: 1, high: 5, unit: m/s}
    p: {low: 1, high: 5, unit: kg*m/s}
    q: {low: 1, high: 5, unit: s*A}
    A_vec: {low: 1, high: 5, unit: kg*m/(s**2*A)}
    Volt: {low: 1, high: 5, unit: kg*m**2/(s**3*A)}
feynman_test_17:
  formula: 1/(2*m)*(p**2+m**2*omega**2*x**2*(1+alpha*x/y))
  unit: kg*m**2/s**2
  variables:
    m: {low: 1, high: 5, unit: kg}
    omega: {low: 1, high: 5, unit: 1/s}
    p: {low: 1, high: 5, unit: kg*m/s}
    y: {low: 1, high: 5, unit: m}
    x: {low: 1, high: 5, unit: m}
    alpha: {low: 1, high: 5, unit: '1'}
feynman_test_18:
  formula: 3/(8*pi*G)*(c**2*k_f/r**2+H_G**2)
  unit: kg/m**3
  variables:
    G: {low: 1, high: 5, unit: m**3/(kg*s**2)}
    k_f: {low: 1, high: 5, unit: '1'}
    r: {low: 1, high: 5, unit: m}
    H_G: {low: 1, high: 5, unit: 1/s}
    c: {low: 1, high: 5, unit: m/s}
feynman_test_19:
  formula: -1/(8*pi*G)*(c**4*k_f/r**2+H_G**2*c**2*(1-2*alpha))
  unit: kg/(m*s**2)
  variables:
    G: {low: 1, high: 5, unit: m**3/(kg*s**2)}
    k_f: {low: 1, high: 5, unit: '1'}
    r: {low: 1, high: 5, unit: m}
    H_G: {low: 1, high: 5, unit: 1/s}
    alpha: {low: 1, high: 5, unit: '1'}
    c: {low: 1, high: 5, unit: m/s}
feynman_test_20:
  formula: 1/(4*pi)*alpha**2*h**2/(m**2*c**2)*(omega_0/omega)**2*(omega_0/omega+omega/omega_0-sin(beta)**2)
  unit: m**2
  variables:
    omega: {low: 1, high: 5, unit: 1/s}
    omega_0: {low: 1, high: 5, unit: 1/s}
    alpha: {low: 1, high: 5, unit: '1'}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    m: {low: 1, high: 5, unit: kg}
    c: {low: 1, high: 5, unit: m/s}
    beta: {low: 0, high: 6, unit: '1'}
