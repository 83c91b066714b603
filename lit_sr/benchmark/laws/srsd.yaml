# SRSD-Feynman (Matsubara et al.): the Feynman laws with realistic ranges and physical constants.
# Two are rewritten to avoid rounding error.
srsd_i_6_20:
  formula: exp(-(theta/sigma)**2/2)/(sqrt(2*pi)*sigma)
  variables:
    theta: {low: 0.1, high: 10, either_sign: true, log: true}
    sigma: {low: 0.1, high: 10, log: true}
srsd_i_6_20a:
  formula: exp(-theta**2/2)/sqrt(2*pi)
  variables:
    theta: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_6_20b:
  formula: exp(-((theta - theta1)/sigma)**2/2)/(sqrt(2*pi)*sigma)
  variables:
    theta: {low: 0.1, high: 10, either_sign: true, log: true}
    theta1: {low: 0.1, high: 10, either_sign: true, log: true}
    sigma: {low: 0.1, high: 10, log: true}
srsd_i_8_14:
  formula: sqrt((x2 - x1)**2 + (y2 - y1)**2)
  variables:
    x2: {low: 0.1, high: 10, either_sign: true, log: true}
    x1: {low: 0.1, high: 10, either_sign: true, log: true}
    y2: {low: 0.1, high: 10, either_sign: true, log: true}
    y1: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_9_18:
  formula: 6.6743e-11*m1*m2/((x2 - x1)**2 + (y2 - y1)**2 + (z2 - z1)**2)
  variables:
    m1: {low: 1, high: 1000, log: true}
    m2: {low: 1, high: 1000, log: true}
    x2: {low: 1, high: 10, either_sign: true, log: true}
    x1: {low: 1, high: 10, either_sign: true, log: true}
    y2: {low: 1, high: 10, either_sign: true, log: true}
    y1: {low: 1, high: 10, either_sign: true, log: true}
    z2: {low: 1, high: 10, either_sign: true, log: true}
    z1: {low: 1, high: 10, either_sign: true, log: true}
srsd_i_10_7:
  formula: m_0/sqrt(1 - v**2/299792458.0**2)
  variables:
    m_0: {low: 0.1, high: 10, log: true}
    v: {low: 100000, high: 100000000.0, log: true}
srsd_i_11_19:
  formula: x1*y1 + x2*y2 + x3*y3
  variables:
    x1: {low: 0.1, high: 10, either_sign: true, log: true}
    y1: {low: 0.1, high: 10, either_sign: true, log: true}
    x2: {low: 0.1, high: 10, either_sign: true, log: true}
    y2: {low: 0.1, high: 10, either_sign: true, log: true}
    x3: {low: 0.1, high: 10, either_sign: true, log: true}
    y3: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_12_1:
  formula: mu*Nn
  variables:
    mu: {low: 0.01, high: 1, log: true}
    Nn: {low: 0.01, high: 1, log: true}
srsd_i_12_2:
  formula: q1*q2*r/(4*pi*8.854e-12*r**3)
  variables:
    q1: {low: 0.1, high: 10, either_sign: true, log: true}
    q2: {low: 0.1, high: 10, either_sign: true, log: true}
    r: {low: 0.1, high: 10, log: true}
srsd_i_12_4:
  formula: q1*r/(4*pi*8.854e-12*r**3)
  variables:
    q1: {low: 0.1, high: 10, either_sign: true, log: true}
    r: {low: 0.1, high: 10, log: true}
srsd_i_12_5:
  formula: q2*Ef
  variables:
    q2: {low: 0.1, high: 10, either_sign: true, log: true}
    Ef: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_12_11:
  formula: q*(Ef + B*v*sin(theta))
  variables:
    q: {low: 0.1, high: 10, either_sign: true, log: true}
    Ef: {low: 0.1, high: 10, log: true}
    B: {low: 0.1, high: 10, log: true}
    v: {low: 0.1, high: 10, log: true}
    theta: {low: 0, high: 1.5707963267948966}
srsd_i_13_4:
  formula: 1/2*m*(v**2 + u**2 + w**2)
  variables:
    m: {low: 0.1, high: 10, log: true}
    v: {low: 0.1, high: 10, either_sign: true, log: true}
    u: {low: 0.1, high: 10, either_sign: true, log: true}
    w: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_13_12:
  formula: 6.6743e-11*m1*m2*(1/r2 - 1/r1)
  variables:
    m1: {low: 0.01, high: 1, log: true}
    m2: {low: 0.01, high: 1, log: true}
    r2: {low: 0.01, high: 1, log: true}
    r1: {low: 0.01, high: 1, log: true}
srsd_i_14_3:
  formula: 9.80665*m*z
  variables:
    m: {low: 0.01, high: 1, log: true}
    z: {low: 0.01, high: 1, either_sign: true, log: true}
srsd_i_14_4:
  formula: 1/2*k_spring*x**2
  variables:
    k_spring: {low: 100, high: 10000, log: true}
    x: {low: 0.01, high: 1, either_sign: true, log: true}
srsd_i_15_10:
  formula: m_0*v/sqrt(1 - v**2/299792458.0**2)
  variables:
    m_0: {low: 0.01, high: 1, log: true}
    v: {low: 100000, high: 10000000.0, either_sign: true, log: true}
srsd_i_15_3t:
  formula: (t - u*x/299792458.0**2)/sqrt(1 - u**2/299792458.0**2)
  variables:
    t: {low: 1.0e-06, high: 0.0001, log: true}
    u: {low: 100000, high: 10000000.0, either_sign: true, log: true}
    x: {low: 1, high: 100, either_sign: true, log: true}
srsd_i_15_3x:
  formula: (x - u*t)/sqrt(1 - u**2/299792458.0**2)
  variables:
    x: {low: 1, high: 100, either_sign: true, log: true}
    u: {low: 1000000.0, high: 100000000.0, either_sign: true, log: true}
    t: {low: 1.0e-06, high: 0.0001, log: true}
srsd_i_16_6:
  formula: (u + v)/(1 + u*v/299792458.0**2)
  variables:
    u: {low: 1000000.0, high: 100000000.0, either_sign: true, log: true}
    v: {low: 1000000.0, high: 100000000.0, either_sign: true, log: true}
srsd_i_18_4:
  formula: (m1*r1 + m2*r2)/(m1 + m2)
  variables:
    m1: {low: 0.1, high: 10, log: true}
    r1: {low: 0.1, high: 10, either_sign: true, log: true}
    m2: {low: 0.1, high: 10, log: true}
    r2: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_18_12:
  formula: r*F*sin(theta)
  variables:
    r: {low: 0.1, high: 10, log: true}
    F: {low: 0.1, high: 10, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_i_18_16:
  formula: m*r*v*sin(theta)
  variables:
    m: {low: 0.1, high: 10, log: true}
    r: {low: 0.1, high: 10, log: true}
    v: {low: 0.1, high: 10, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_i_24_6:
  formula: 1/2*m*(omega**2 + omega_0**2)*1/2*x**2
  variables:
    m: {low: 0.1, high: 10, log: true}
    omega: {low: 0.1, high: 10, either_sign: true, log: true}
    omega_0: {low: 0.1, high: 10, either_sign: true, log: true}
    x: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_i_25_13:
  formula: q/C
  variables:
    q: {low: 1.0e-05, high: 0.001, either_sign: true, log: true}
    C: {low: 1.0e-05, high: 0.001, log: true}
srsd_i_26_2:
  formula: sin(theta1)/sin(theta2)
  variables:
    theta1: {low: 0, high: 1.5707963267948966}
    theta2: {low: 0, high: 1.5707963267948966}
srsd_i_27_6:
  formula: 1/(1/d1 + n/d2)
  variables:
    d1: {low: 0.001, high: 0.1, log: true}
    n: {low: 0.1, high: 10, log: true}
    d2: {low: 0.001, high: 0.1, log: true}
srsd_i_29_4:
  formula: omega/299792458.0
  variables:
    omega: {low: 1000000000.0, high: 100000000000.0, log: true}
srsd_i_29_16:
  formula: sqrt(x1**2 + x2**2 + 2*x1*x2*cos(theta1 - theta2))
  variables:
    x1: {low: 0.1, high: 10, log: true}
    x2: {low: 0.1, high: 10, log: true}
    theta1: {low: 0, high: 6.283185307179586}
    theta2: {low: 0, high: 6.283185307179586}
srsd_i_30_3:
  formula: Int_0*sin(n*theta/2)**2/sin(theta/2)**2
  variables:
    Int_0: {low: 10, high: 1000, log: true}
    n: {low: 10, high: 999, integer: true}
    theta: {low: -6.283185307179586, high: 6.283185307179586}
srsd_i_30_5:
  formula: lambd/(n*sin(theta))
  variables:
    lambd: {low: 1.0e-11, high: 1.0e-09, log: true}
    n: {low: 1, high: 99, integer: true}
    theta: {low: 0, high: 1.5707963267948966}
srsd_i_32_5:
  formula: q**2*a**2/(6*pi*8.854e-12*299792458.0**3)
  variables:
    q: {low: 0.001, high: 0.1, either_sign: true, log: true}
    a: {low: 100000, high: 10000000.0, log: true}
srsd_i_32_17:
  formula: 1/2*8.854e-12*299792458.0*Ef**2*(8*pi*r**2/3)*(omega**4/(omega**2 - omega_0**2)**2)
  variables:
    Ef: {low: 10, high: 1000, either_sign: true, log: true}
    r: {low: 0.01, high: 1, log: true}
    omega: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
    omega_0: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
srsd_i_34_10:
  formula: omega_0/(1 - v/299792458.0)
  variables:
    omega_0: {low: 1000000000.0, high: 100000000000.0, log: true}
    v: {low: 100000, high: 10000000.0, either_sign: true, log: true}
srsd_i_34_8:
  formula: q*v*B/p
  variables:
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    v: {low: 100000, high: 10000000.0, either_sign: true, log: true}
    B: {low: 10, high: 1000, either_sign: true, log: true}
    p: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
srsd_i_34_14:
  formula: (1 + v/299792458.0)/sqrt(1 - v**2/299792458.0**2)*omega_0
  variables:
    v: {low: 1000000.0, high: 100000000.0, either_sign: true, log: true}
    omega_0: {low: 1000000000.0, high: 100000000000.0, log: true}
srsd_i_34_27:
  formula: 6.626e-34/(2*pi)*omega
  variables:
    omega: {low: 1000000000.0, high: 100000000000.0, log: true}
srsd_i_37_4:
  formula: I1 + I2 + 2*sqrt(I1*I2)*cos(delta)
  variables:
    I1: {low: 0.001, high: 0.1, log: true}
    I2: {low: 0.001, high: 0.1, log: true}
    delta: {low: 0, high: 6.283185307179586}
srsd_i_38_12:
  formula: 4*pi*8.854e-12*(6.626e-34/(2*pi))**2/(m*q**2)
  variables:
    m: {low: 1.0e-28, high: 1.0e-26, log: true}
    q: {low: 1.0e-11, high: 1.0e-09, log: true}
srsd_i_39_10:
  formula: 3/2*pr*V
  variables:
    pr: {low: 10000, high: 1000000.0, log: true}
    V: {low: 1.0e-05, high: 0.001, log: true}
srsd_i_39_11:
  formula: 1/(gamma - 1)*pr*V
  variables:
    gamma: {low: 1, high: 2}
    pr: {low: 10000, high: 1000000.0, log: true}
    V: {low: 1.0e-05, high: 0.001, log: true}
srsd_i_39_22:
  formula: n*1.380649e-23*T/V
  variables:
    n: {low: 1.0e+23, high: 1.0e+25, log: true}
    T: {low: 10, high: 1000, log: true}
    V: {low: 1.0e-05, high: 0.001, log: true}
srsd_i_40_1:
  formula: n_0*exp(-m*9.80665*x/(1.380649e-23*T))
  variables:
    n_0: {low: 1.0e+25, high: 1.0e+27, log: true}
    m: {low: 1.0e-24, high: 1.0e-22, log: true}
    x: {low: 0.01, high: 1, either_sign: true, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_i_41_16:
  formula: 6.626e-34/(2*pi)*omega**3/(pi**2*299792458.0**2*2*exp(6.626e-34/(4*pi)*omega/(1.380649e-23*T))*sinh(6.626e-34/(4*pi)*omega/(1.380649e-23*T)))
  variables:
    omega: {low: 0.1, high: 10, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_i_43_16:
  formula: mu_drift*q*Volt/d
  variables:
    mu_drift: {low: 1.0e-06, high: 0.0001, either_sign: true, log: true}
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    Volt: {low: 0.1, high: 10, either_sign: true, log: true}
    d: {low: 0.001, high: 0.1, log: true}
srsd_i_43_31:
  formula: mob*1.380649e-23*T
  variables:
    mob: {low: 10000000000000.0, high: 1000000000000000.0, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_i_43_43:
  formula: 1/(gamma - 1)*1.380649e-23*v/A
  variables:
    gamma: {low: 1, high: 2}
    v: {low: 100, high: 10000, log: true}
    A: {low: 1.0e-21, high: 1.0e-19, log: true}
srsd_i_44_4:
  formula: n*1.380649e-23*T*log(V2/V1)
  variables:
    n: {low: 1.0e+25, high: 1.0e+27, log: true}
    T: {low: 10, high: 1000, log: true}
    V2: {low: 1.0e-05, high: 0.001, log: true}
    V1: {low: 1.0e-05, high: 0.001, log: true}
srsd_i_47_23:
  formula: sqrt(gamma*pr/rho)
  variables:
    gamma: {low: 1, high: 2}
    pr: {low: 5.0e-06, high: 1.5e-05}
    rho: {low: 1, high: 2}
srsd_i_48_2:
  formula: m*299792458.0**2/sqrt(1 - v**2/299792458.0**2)
  variables:
    m: {low: 1.0e-29, high: 1.0e-27, log: true}
    v: {low: 1000000.0, high: 100000000.0, log: true}
srsd_i_50_26:
  formula: x1*(cos(omega*t) + alpha*cos(omega*t)**2)
  variables:
    x1: {low: 0.1, high: 10, log: true}
    omega: {low: 10, high: 1000, either_sign: true, log: true}
    t: {low: 0.001, high: 0.1, log: true}
    alpha: {low: 0.001, high: 0.1, either_sign: true, log: true}
srsd_ii_2_42:
  formula: kappa*(T2 - T1)*A/d
  variables:
    kappa: {low: 0.1, high: 10, log: true}
    T2: {low: 10, high: 1000, log: true}
    T1: {low: 10, high: 1000, log: true}
    A: {low: 0.0001, high: 0.01, log: true}
    d: {low: 0.01, high: 1, log: true}
srsd_ii_3_24:
  formula: Pwr/(4*pi*r**2)
  variables:
    Pwr: {low: 1, high: 100, either_sign: true, log: true}
    r: {low: 0.01, high: 1, log: true}
srsd_ii_4_23:
  formula: q/(4*pi*8.854e-12*r)
  variables:
    q: {low: 0.001, high: 0.1, either_sign: true, log: true}
    r: {low: 0.01, high: 1, log: true}
srsd_ii_6_11:
  formula: 1/(4*pi*8.854e-12)*p_d*cos(theta)/r**2
  variables:
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    theta: {low: 0, high: 6.283185307179586}
    r: {low: 1.0e-10, high: 1.0e-08, log: true}
srsd_ii_6_15a:
  formula: p_d/(4*pi*8.854e-12)*3*z/r**5*sqrt(x**2 + y**2)
  variables:
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    z: {low: 1.0e-10, high: 1.0e-08, either_sign: true, log: true}
    r: {low: 1.0e-10, high: 1.0e-08, log: true}
    x: {low: 1.0e-10, high: 1.0e-08, either_sign: true, log: true}
    y: {low: 1.0e-10, high: 1.0e-08, either_sign: true, log: true}
srsd_ii_6_15b:
  formula: p_d/(4*pi*8.854e-12)*3*cos(theta)*sin(theta)/r**3
  variables:
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    theta: {low: 0, high: 3.141592653589793}
    r: {low: 1.0e-10, high: 1.0e-08, log: true}
srsd_ii_8_7:
  formula: 3/5*q**2/(4*pi*8.854e-12*d)
  variables:
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    d: {low: 1.0e-12, high: 1.0e-10, log: true}
srsd_ii_8_31:
  formula: 8.854e-12*Ef**2/2
  variables:
    Ef: {low: 10, high: 1000, log: true}
srsd_ii_10_9:
  formula: sigma_den/8.854e-12*1/(1 + chi)
  variables:
    sigma_den: {low: 0.001, high: 0.1, either_sign: true, log: true}
    chi: {low: 1, high: 100, log: true}
srsd_ii_11_3:
  formula: q*Ef/(m*(omega_0**2 - omega**2))
  variables:
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    Ef: {low: 1.0e-09, high: 1.0e-07, log: true}
    m: {low: 1.0e-28, high: 1.0e-26, log: true}
    omega_0: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
    omega: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
srsd_ii_11_17:
  formula: n_0*(1 + p_d*Ef*cos(theta)/(1.380649e-23*T))
  variables:
    n_0: {low: 1.0e+27, high: 1.0e+29, log: true}
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    Ef: {low: 10, high: 1000, either_sign: true, log: true}
    theta: {low: 0, high: 6.283185307179586}
    T: {low: 10, high: 1000, log: true}
srsd_ii_11_20:
  formula: n_rho*p_d**2*Ef/(3*1.380649e-23*T)
  variables:
    n_rho: {low: 1.0e+23, high: 1.0e+25, log: true}
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    Ef: {low: 10, high: 1000, either_sign: true, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_ii_11_27:
  formula: n*alpha/(1 - n*alpha/3)*8.854e-12*Ef
  variables:
    n: {low: 1.0e+23, high: 1.0e+25, log: true}
    alpha: {low: 1.0e-33, high: 1.0e-31, log: true}
    Ef: {low: 10, high: 1000, log: true}
srsd_ii_11_28:
  formula: 1 + n*alpha/(1 - n*alpha/3)
  variables:
    n: {low: 1.0e+23, high: 1.0e+25, log: true}
    alpha: {low: 1.0e-33, high: 1.0e-31, log: true}
srsd_ii_13_17:
  formula: 1/(4*pi*8.854e-12*299792458.0**2)*2*I/r
  variables:
    I: {low: 0.001, high: 0.1, either_sign: true, log: true}
    r: {low: 0.001, high: 0.1, log: true}
srsd_ii_13_23:
  formula: rho_c_0/sqrt(1 - v**2/299792458.0**2)
  variables:
    rho_c_0: {low: 1.0e+27, high: 1.0e+29, log: true}
    v: {low: 1000000.0, high: 100000000.0, log: true}
srsd_ii_13_34:
  formula: rho_c_0*v/sqrt(1 - v**2/299792458.0**2)
  variables:
    rho_c_0: {low: 1.0e+27, high: 1.0e+29, log: true}
    v: {low: 1000000.0, high: 100000000.0, log: true}
srsd_ii_15_4:
  formula: -mom*B*cos(theta)
  variables:
    mom: {low: 1.0e-25, high: 1.0e-23, either_sign: true, log: true}
    B: {low: 0.001, high: 0.1, either_sign: true, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_ii_15_5:
  formula: -p_d*Ef*cos(theta)
  variables:
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    Ef: {low: 10, high: 1000, either_sign: true, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_ii_21_32:
  formula: q/(4*pi*8.854e-12*r*(1 - v/299792458.0))
  variables:
    q: {low: 0.001, high: 0.1, either_sign: true, log: true}
    r: {low: 1, high: 100, log: true}
    v: {low: 1000000.0, high: 100000000.0, log: true}
srsd_ii_24_17:
  formula: sqrt(omega**2/299792458.0**2 - pi**2/d**2)
  variables:
    omega: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
    d: {low: 0.001, high: 0.1, log: true}
srsd_ii_27_16:
  formula: 8.854e-12*299792458.0*Ef**2
  variables:
    Ef: {low: 0.1, high: 10, log: true}
srsd_ii_27_18:
  formula: 8.854e-12*Ef**2
  variables:
    Ef: {low: 0.1, high: 10, log: true}
srsd_ii_34_2a:
  formula: q*v/(2*pi*r)
  variables:
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    v: {low: 100000, high: 10000000.0, either_sign: true, log: true}
    r: {low: 1.0e-11, high: 1.0e-09, log: true}
srsd_ii_34_2:
  formula: q*v*r/2
  variables:
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    v: {low: 100000, high: 10000000.0, either_sign: true, log: true}
    r: {low: 1.0e-11, high: 1.0e-09, log: true}
srsd_ii_34_11:
  formula: g_*q*B/(2*m)
  variables:
    g_: {low: -1, high: 1}
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    B: {low: 1.0e-09, high: 1.0e-07, either_sign: true, log: true}
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
srsd_ii_34_29a:
  formula: q*6.626e-34/(4*pi*m)
  variables:
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
srsd_ii_34_29b:
  formula: g_*9.2740100783e-24*B*Jz/(6.626e-34/(2*pi))
  variables:
    g_: {low: -1, high: 1}
    B: {low: 0.001, high: 0.1, either_sign: true, log: true}
    Jz: {low: 1.0e-26, high: 1.0e-22, either_sign: true, log: true}
srsd_ii_35_18:
  formula: n_0/(exp(mom*B/(1.380649e-23*T)) + exp(-mom*B/(1.380649e-23*T)))
  variables:
    n_0: {low: 1.0e+23, high: 1.0e+25, log: true}
    mom: {low: 1.0e-25, high: 1.0e-23, log: true}
    B: {low: 0.001, high: 0.1, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_ii_35_21:
  formula: n_rho*mom*tanh(mom*B/(1.380649e-23*T))
  variables:
    n_rho: {low: 1.0e+23, high: 1.0e+25, log: true}
    mom: {low: 1.0e-25, high: 1.0e-23, log: true}
    B: {low: 0.001, high: 0.1, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_ii_36_38:
  formula: mom*H/(1.380649e-23*T) + mom*alpha/(8.854e-12*299792458.0**2*1.380649e-23*T)*M
  variables:
    mom: {low: 1.0e-25, high: 1.0e-23, either_sign: true, log: true}
    H: {low: 0.001, high: 0.1, either_sign: true, log: true}
    T: {low: 10, high: 1000, log: true}
    alpha: {low: 0, high: 1}
    M: {low: 1.0e+23, high: 1.0e+25, log: true}
srsd_ii_37_1:
  formula: mom*(1 + chi)*B
  variables:
    mom: {low: 1.0e-25, high: 1.0e-23, either_sign: true, log: true}
    chi: {low: 10000, high: 1000000.0, either_sign: true, log: true}
    B: {low: 0.001, high: 0.1, either_sign: true, log: true}
srsd_ii_38_3:
  formula: Y*A*x/d
  variables:
    Y: {low: 0.1, high: 10, log: true}
    A: {low: 0.0001, high: 0.01, log: true}
    x: {low: 0.001, high: 0.1, either_sign: true, log: true}
    d: {low: 0.01, high: 1, log: true}
srsd_ii_38_14:
  formula: Y/(2*(1 + sigma))
  variables:
    Y: {low: 0.1, high: 10, log: true}
    sigma: {low: 0.01, high: 1, log: true}
srsd_iii_4_32:
  formula: 1/(exp(6.626e-34/(2*pi)*omega/(1.380649e-23*T)) - 1)
  variables:
    omega: {low: 100000000.0, high: 10000000000.0, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_iii_4_33:
  formula: 6.626e-34/(2*pi)*omega/(exp(6.626e-34/(2*pi)*omega/(1.380649e-23*T)) - 1)
  variables:
    omega: {low: 100000000.0, high: 10000000000.0, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_iii_7_38:
  formula: 2*mom*B/(6.626e-34/(2*pi))
  variables:
    mom: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    B: {low: 0.001, high: 0.1, either_sign: true, log: true}
srsd_iii_8_54:
  formula: sin(E_n*t/(6.626e-34/(2*pi)))**2
  variables:
    E_n: {low: 1.0e-18, high: 1.0e-16, either_sign: true, log: true}
    t: {low: 1.0e-18, high: 1.0e-16, log: true}
srsd_iii_9_52:
  formula: (p_d*Ef*t/(6.626e-34/(2*pi)))**2*sin((omega - omega_0)*t/2)**2/((omega - omega_0)*t/2)**2
  variables:
    p_d: {low: 1.0e-22, high: 1.0e-20, either_sign: true, log: true}
    Ef: {low: 10, high: 1000, either_sign: true, log: true}
    t: {low: 1.0e-18, high: 1.0e-16, log: true}
    omega: {low: 100000000.0, high: 10000000000.0, log: true}
    omega_0: {low: 100000000.0, high: 10000000000.0, log: true}
srsd_iii_10_19:
  formula: mom*sqrt(Bx**2 + By**2 + Bz**2)
  variables:
    mom: {low: 1.0e-25, high: 1.0e-23, either_sign: true, log: true}
    Bx: {low: 0.001, high: 0.1, either_sign: true, log: true}
    By: {low: 0.001, high: 0.1, either_sign: true, log: true}
    Bz: {low: 0.001, high: 0.1, either_sign: true, log: true}
srsd_iii_12_43:
  formula: n*(6.626e-34/(2*pi))
  variables:
    n: {low: 1, high: 99, integer: true}
srsd_iii_13_18:
  formula: 2*E_n*d**2*k/(6.626e-34/(2*pi))
  variables:
    E_n: {low: 1.0e-18, high: 1.0e-16, either_sign: true, log: true}
    d: {low: 1.0e-10, high: 1.0e-08, log: true}
    k: {low: 0.1, high: 10, log: true}
srsd_iii_14_14:
  formula: I_0*(exp(q*Volt/(1.380649e-23*T)) - 1)
  variables:
    I_0: {low: 0.001, high: 0.1, either_sign: true, log: true}
    q: {low: 1.0e-22, high: 1.0e-20, log: true}
    Volt: {low: 0.1, high: 10, either_sign: true, log: true}
    T: {low: 10, high: 1000, log: true}
srsd_iii_15_12:
  formula: 4*U*sin(k*d/2)**2
  variables:
    U: {low: 1.0e-18, high: 1.0e-16, log: true}
    k: {low: 0.1, high: 10, log: true}
    d: {low: 1.0e-10, high: 1.0e-08, log: true}
srsd_iii_15_14:
  formula: (6.626e-34/(2*pi))**2/(2*E_n*d**2)
  variables:
    E_n: {low: 1.0e-18, high: 1.0e-16, log: true}
    d: {low: 1.0e-10, high: 1.0e-08, log: true}
srsd_iii_15_27:
  formula: 2*pi*alpha/(n*d)
  variables:
    alpha: {low: 1, high: 99, integer: true, either_sign: true}
    n: {low: 1, high: 99, integer: true}
    d: {low: 1.0e-10, high: 1.0e-08, log: true}
srsd_iii_17_37:
  formula: beta*(1 + alpha*cos(theta))
  variables:
    beta: {low: 1.0e-18, high: 1.0e-16, log: true}
    alpha: {low: 1.0e-18, high: 1.0e-16, either_sign: true, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_iii_19_51:
  formula: -m*q**4/(2*(4*pi*8.854e-12)**2*(6.626e-34/(2*pi))**2)*(1/n**2)
  variables:
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    n: {low: 1, high: 99, integer: true}
srsd_iii_21_20:
  formula: -rho_c_0*q*A_vec/m
  variables:
    rho_c_0: {low: -1.0e-27, high: -1.0e-29, log: true}
    q: {low: -1.0e-09, high: -1.0e-11, log: true}
    A_vec: {low: 0.001, high: 0.1, either_sign: true, log: true}
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
srsd_bonus_1:
  formula: (Z_1*Z_2*0.0072973525693*1.054571817e-34*299792458.0/(4*E_n*sin(theta/2)**2))**2
  variables:
    Z_1: {low: 1, high: 9, integer: true}
    Z_2: {low: 1, high: 9, integer: true}
    E_n: {low: 1.0e-18, high: 1.0e-16, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_bonus_2:
  formula: m*k_G/L**2*(1 + sqrt(1 + 2*E_n*L**2/(m*k_G**2))*cos(theta1 - theta2))
  variables:
    m: {low: 1.0e+23, high: 1.0e+25, log: true}
    k_G: {low: 1000000000.0, high: 100000000000.0, log: true}
    L: {low: 100000000.0, high: 10000000000.0, log: true}
    E_n: {low: 1.0e+25, high: 1.0e+27, log: true}
    theta1: {low: 0, high: 6.283185307179586}
    theta2: {low: 0, high: 6.283185307179586}
srsd_bonus_3:
  formula: d*(1 - alpha**2)/(1 + alpha*cos(theta1 - theta2))
  variables:
    d: {low: 100000000.0, high: 10000000000.0, log: true}
    alpha: {low: 0, high: 1}
    theta1: {low: 0, high: 6.283185307179586}
    theta2: {low: 0, high: 6.283185307179586}
srsd_bonus_4:
  formula: sqrt(2/m*(E_n - U - L**2/(2*m*r**2)))
  variables:
    m: {low: 1.0e+23, high: 1.0e+25, log: true}
    E_n: {low: 1.0e+25, high: 1.0e+27, log: true}
    U: {low: 1.0e+25, high: 1.0e+27, log: true}
    L: {low: 100000000.0, high: 10000000000.0, either_sign: true, log: true}
    r: {low: 100000000.0, high: 10000000000.0, log: true}
srsd_bonus_5:
  formula: 2*pi*d**(3/2)/sqrt(6.6743e-11*(m1 + m2))
  variables:
    d: {low: 100000000.0, high: 10000000000.0, log: true}
    m1: {low: 1.0e+23, high: 1.0e+25, log: true}
    m2: {low: 1.0e+23, high: 1.0e+25, log: true}
srsd_bonus_6:
  formula: sqrt(1 + 2*epsilon*E_n*L**2/(m*(Z_1*Z_2*q**2)**2))
  variables:
    epsilon: {low: 1.0e-18, high: 1.0e-16, either_sign: true, log: true}
    E_n: {low: 1.0e-18, high: 1.0e-16, log: true}
    L: {low: 1.0e-10, high: 1.0e-08, log: true}
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
    Z_1: {low: 1, high: 9, integer: true}
    Z_2: {low: 1, high: 9, integer: true}
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
srsd_bonus_7:
  formula: sqrt(8*pi*6.6743e-11*rho/3 - alpha*299792458.0**2/d**2)
  variables:
    rho: {low: 1.0e-28, high: 1.0e-26, log: true}
    alpha: {low: -1, high: 1, integer: true}
    d: {low: 1.0e+25, high: 1.0e+27, log: true}
srsd_bonus_8:
  formula: E_n/(1 + E_n/(9.10938356e-31*299792458.0**2)*(1 - cos(theta)))
  variables:
    E_n: {low: 1.0e-24, high: 1.0e-22, log: true}
    theta: {low: -3.141592653589793, high: 3.141592653589793}
srsd_bonus_9:
  formula: -32/5*6.6743e-11**4/299792458.0**5*(m1*m2)**2*(m1 + m2)/r**5
  variables:
    m1: {low: 1.0e+23, high: 1.0e+25, log: true}
    m2: {low: 1.0e+23, high: 1.0e+25, log: true}
    r: {low: 100000000.0, high: 10000000000.0, log: true}
srsd_bonus_10:
  formula: (cos(theta2) - v/299792458.0)/(1 - v/299792458.0*cos(theta2))
  variables:
    theta2: {low: 0, high: 3.141592653589793}
    v: {low: 1000000.0, high: 100000000.0, either_sign: true, log: true}
srsd_bonus_11:
  formula: I_0*(sin(alpha/2)*sin(n*delta/2)/(alpha/2*sin(delta/2)))**2
  variables:
    I_0: {low: 0.001, high: 0.1, log: true}
    alpha: {low: 1.0e-11, high: 1.0e-09, log: true}
    n: {low: 1, high: 99, integer: true}
    delta: {low: 1.0e-11, high: 1.0e-09, log: true}
srsd_bonus_12:
  formula: q/(4*pi*epsilon*y**2)*(4*pi*epsilon*Volt*d - q*d*y**3/(y**2 - d**2)**2)
  variables:
    q: {low: 0.001, high: 0.1, either_sign: true, log: true}
    epsilon: {low: 1.0e-12, high: 1.0e-10, log: true}
    y: {low: 0.01, high: 1, log: true}
    Volt: {low: 0.1, high: 10, either_sign: true, log: true}
    d: {low: 0.01, high: 1, log: true}
srsd_bonus_13:
  formula: 1/(4*pi*epsilon)*q/sqrt(r**2 + d**2 - 2*r*d*cos(alpha))
  variables:
    epsilon: {low: 1.0e-12, high: 1.0e-10, log: true}
    q: {low: 0.001, high: 0.1, either_sign: true, log: true}
    r: {low: 0.01, high: 1, log: true}
    d: {low: 0.01, high: 1, log: true}
    alpha: {low: 0, high: 3.141592653589793}
srsd_bonus_14:
  formula: Ef*cos(theta)*(-r + d**3/r**2*(alpha - 1)/(alpha + 2))
  variables:
    Ef: {low: 10, high: 1000, either_sign: true, log: true}
    theta: {low: 0, high: 3.141592653589793}
    r: {low: 0.01, high: 1, log: true}
    d: {low: 0.01, high: 1, log: true}
    alpha: {low: 0.1, high: 10, log: true}
srsd_bonus_15:
  formula: sqrt(1 - v**2/299792458.0**2)*omega/(1 + v/299792458.0*cos(theta))
  variables:
    v: {low: 100000, high: 10000000.0, log: true}
    omega: {low: 1000000000.0, high: 100000000000.0, log: true}
    theta: {low: 0, high: 6.283185307179586}
srsd_bonus_16:
  formula: sqrt((p - q*A_vec)**2*299792458.0**2 + m**2*299792458.0**4) + q*Volt
  variables:
    p: {low: 1.0e-09, high: 1.0e-07, either_sign: true, log: true}
    q: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    A_vec: {low: 10, high: 1000, either_sign: true, log: true}
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
    Volt: {low: 0.1, high: 10, either_sign: true, log: true}
srsd_bonus_17:
  formula: 1/(2*m)*(p**2 + m**2*omega**2*x**2*(1 + alpha*x/y))
  variables:
    m: {low: 1.0e-30, high: 1.0e-28, log: true}
    p: {low: 1.0e-09, high: 1.0e-07, either_sign: true, log: true}
    omega: {low: 1000000000.0, high: 100000000000.0, either_sign: true, log: true}
    x: {low: 1.0e-11, high: 1.0e-09, either_sign: true, log: true}
    alpha: {low: 0.1, high: 10, either_sign: true, log: true}
    y: {low: 1.0e-11, high: 1.0e-09, log: true}
srsd_bonus_18:
  formula: 3/(8*pi*6.6743e-11)*(299792458.0**2*k_f/r**2 + H_G**2)
  variables:
    k_f: {low: 10, high: 1000, either_sign: true, log: true}
    r: {low: 100000000.0, high: 10000000000.0, log: true}
    H_G: {low: 1, high: 100, either_sign: true, log: true}
srsd_bonus_19:
  formula: -1/(8*pi*6.6743e-11)*(299792458.0**4*k_f/r**2 + H_G**2*299792458.0**2*(1 - 2*alpha))
  variables:
    k_f: {low: 10, high: 1000, either_sign: true, log: true}
    r: {low: 100000000.0, high: 10000000000.0, log: true}
    H_G: {low: 1, high: 100, log: true}
    alpha: {low: -10, high: 10}
srsd_bonus_20:
  formula: 1/(4*pi)*0.0072973525693**2*6.626e-34**2/(9.10938356e-31**2*299792458.0**2)*(omega_0/omega)**2*(omega_0/omega + omega/omega_0 - sin(beta)**2)
  variables:
    omega_0: {low: 1000000000.0, high: 100000000000.0, log: true}
    omega: {low: 1000000000.0, high: 100000000000.0, log: true}
    beta: {low: 0, high: 6.283185307179586}
