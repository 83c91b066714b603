# Named equations from Wikipedia (Guimera et al., 2020; model-transcribed, with our own ranges),
# ODEBench (d'Ascoli et al., 2024), cp3-bench (Thing and Koksbang, 2024), Vladislavleva and Pagie.
wiki_arrhenius:
  formula: A*exp(-E_a/(k_B*T))
  unit: "1/s"
  variables:
    A: {low: 1, high: 5, unit: 1/s}
    E_a: {low: 1, high: 5, unit: kg*m**2/s**2}
    k_B: {low: 1, high: 3, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 3, unit: K}
wiki_birch_murnaghan_strain:
  formula: ((V/V_0)**(-2/3) - 1)/2
  unit: "1"
  variables:
    V: {low: 1, high: 5, unit: m**3}
    V_0: {low: 1, high: 5, unit: m**3}
wiki_black_electromigration:
  formula: A*j**(-n)*exp(Q/(k*T))
  variables:
    A: {low: 1, high: 5}
    j: {low: 1, high: 3}
    n: {low: 1, high: 2}
    Q: {low: 1, high: 3}
    k: {low: 1, high: 3}
    T: {low: 1, high: 3}
wiki_boussinesq_dispersion:
  formula: g*h*(1 + k**2*h**2/6)/(1 + k**2*h**2/2)
  unit: "m**2/s**2"
  variables:
    g: {low: 1, high: 5, unit: m/s**2}
    h: {low: 0.5, high: 3, unit: m}
    k: {low: 0.2, high: 2, unit: 1/m}
wiki_callendar_van_dusen:
  formula: R_0*(1 + A*t + B*t**2)
  unit: "kg*m**2/(s**3*A**2)"
  variables:
    R_0: {low: 1, high: 5, unit: kg*m**2/(s**3*A**2)}
    A: {low: 1, high: 5, unit: 1/K}
    B: {low: 1, high: 5, unit: 1/K**2}
    t: {low: 1, high: 5, unit: K}
wiki_cauchy_dispersion:
  formula: B + C/lambd**2
  unit: "1"
  variables:
    B: {low: 1, high: 5, unit: '1'}
    C: {low: 1, high: 5, unit: m**2}
    lambd: {low: 1, high: 5, unit: m}
wiki_clausius_mossotti:
  formula: (eps_p - eps_m)/(eps_p + 2*eps_m)
  unit: "1"
  variables:
    eps_p: {low: 1, high: 5, unit: '1'}
    eps_m: {low: 1, high: 5, unit: '1'}
wiki_darcy_weisbach_head:
  formula: 8*f_D*L*Q**2/(g*pi**2*D**5)
  unit: "m"
  variables:
    f_D: {low: 1, high: 5, unit: '1'}
    L: {low: 1, high: 5, unit: m}
    Q: {low: 1, high: 5, unit: m**3/s}
    g: {low: 1, high: 5, unit: m/s**2}
    D: {low: 1, high: 2, unit: m}
wiki_doppler:
  formula: (c + v_r)/(c + v_s)*f_0
  unit: "1/s"
  variables:
    c: {low: 3, high: 10, unit: m/s}
    v_r: {low: -2, high: 2, unit: m/s}
    v_s: {low: -2, high: 2, unit: m/s}
    f_0: {low: 1, high: 5, unit: 1/s}
wiki_eyring:
  formula: k_B*T/h*exp(-dG/(R*T))
  unit: "1/s"
  variables:
    k_B: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 3, unit: K}
    h: {low: 1, high: 5, unit: kg*m**2/s}
    dG: {low: 1, high: 5, unit: kg*m**2/s**2}
    R: {low: 1, high: 3, unit: kg*m**2/(s**2*K)}
wiki_fenske:
  formula: log(X_d/(1 - X_d)*(1 - X_b)/X_b)/log(alpha)
  unit: "1"
  variables:
    X_d: {low: 0.6, high: 0.99, unit: '1'}
    X_b: {low: 0.01, high: 0.4, unit: '1'}
    alpha: {low: 1.5, high: 5, unit: '1'}
wiki_fokker_planck_wiener:
  formula: exp(-x**2/(2*t))/sqrt(2*pi*t)
  variables:
    x: {low: -3, high: 3}
    t: {low: 1, high: 5}
wiki_schottky_nordheim_barrier:
  formula: h - e*F*x - e**2/(16*pi*eps_0*x)
  unit: "kg*m**2/s**2"
  variables:
    h: {low: 1, high: 5, unit: kg*m**2/s**2}
    e: {low: 1, high: 3, unit: s*A}
    F: {low: 0.1, high: 1, unit: kg*m/(s**3*A)}
    x: {low: 0.1, high: 1, unit: m}
    eps_0: {low: 0.1, high: 1, unit: s**4*A**2/(kg*m**3)}
wiki_fresnel_t_s:
  formula: 2*n_1*cos(theta_i)/(n_1*cos(theta_i) + n_2*cos(theta_t))
  unit: "1"
  variables:
    n_1: {low: 1, high: 3, unit: '1'}
    n_2: {low: 1, high: 3, unit: '1'}
    theta_i: {low: 0, high: 1.4, unit: '1'}
    theta_t: {low: 0, high: 1.4, unit: '1'}
wiki_ginzburg_landau:
  formula: -alpha_0*(T - T_c)/beta
  variables:
    alpha_0: {low: 1, high: 5}
    T: {low: 1, high: 3}
    T_c: {low: 3, high: 6}
    beta: {low: 1, high: 5}
wiki_gross_pitaevskii_soliton:
  formula: psi_0*tanh(x/(sqrt(2)*xi))
  unit: "1"
  variables:
    psi_0: {low: 1, high: 5, unit: '1'}
    x: {low: -5, high: 5, unit: m}
    xi: {low: 1, high: 5, unit: m}
wiki_hamilton_jacobi_spherical:
  formula: (p_r**2 + p_theta**2/r**2 + p_phi**2/(r**2*sin(theta)**2))/(2*m) + U
  unit: "kg*m**2/s**2"
  variables:
    m: {low: 1, high: 5, unit: kg}
    p_r: {low: 1, high: 5, unit: kg*m/s}
    p_theta: {low: 1, high: 5, unit: kg*m**2/s}
    p_phi: {low: 1, high: 5, unit: kg*m**2/s}
    r: {low: 1, high: 3, unit: m}
    theta: {low: 0.5, high: 2.5, unit: '1'}
    U: {low: 1, high: 5, unit: kg*m**2/s**2}
wiki_hazen_williams:
  formula: k*C*R**0.63*S**0.54
  variables:
    k: {low: 1, high: 5}
    C: {low: 1, high: 5}
    R: {low: 1, high: 5}
    S: {low: 1, high: 5}
wiki_karplus:
  formula: A*cos(phi)**2 + B*cos(phi) + C
  unit: "1/s"
  variables:
    A: {low: 1, high: 5, unit: 1/s}
    B: {low: 1, high: 5, unit: 1/s}
    C: {low: 1, high: 5, unit: 1/s}
    phi: {low: 0, high: 3.14, unit: '1'}
wiki_kepler_hyperbolic:
  formula: e*sinh(H) - H
  unit: "1"
  variables:
    e: {low: 1, high: 3, unit: '1'}
    H: {low: -2, high: 2, unit: '1'}
wiki_lane_emden_polytrope:
  formula: K*rho**(1 + 1/n)
  variables:
    K: {low: 1, high: 5}
    rho: {low: 1, high: 5}
    n: {low: 1, high: 5}
wiki_mason_weaver_decay:
  formula: T_0*exp(-beta*tau)
  unit: "1"
  variables:
    T_0: {low: 1, high: 5, unit: '1'}
    beta: {low: 0.2, high: 2, unit: 1/s}
    tau: {low: 0, high: 3, unit: s}
wiki_michaelis_menten:
  formula: E_0*S/(K_d + S)
  unit: "1/m**3"
  variables:
    E_0: {low: 1, high: 5, unit: 1/m**3}
    S: {low: 0.1, high: 10, unit: 1/m**3}
    K_d: {low: 1, high: 5, unit: 1/m**3}
wiki_navier_stokes_hopf_density:
  formula: 3*B/(r**2 + x**2 + y**2 + z**2)
  unit: "kg/m**3"
  variables:
    B: {low: 1, high: 5, unit: kg/m}
    r: {low: 1, high: 3, unit: m}
    x: {low: -3, high: 3, unit: m}
    y: {low: -3, high: 3, unit: m}
    z: {low: -3, high: 3, unit: m}
wiki_painleve_ii_hamiltonian:
  formula: p*(p - 2*q**2 - t)/2 - b*q
  variables:
    p: {low: 1, high: 5}
    q: {low: 1, high: 5}
    t: {low: 1, high: 5}
    b: {low: 1, high: 5}
wiki_penman:
  formula: (m*R_n + rho_a*c_p*de*g_a)/(lambda_v*(m + gamma))
  variables:
    m: {low: 1, high: 5}
    R_n: {low: 1, high: 5}
    rho_a: {low: 1, high: 2}
    c_p: {low: 1, high: 2}
    de: {low: 1, high: 2}
    g_a: {low: 1, high: 2}
    lambda_v: {low: 1, high: 5}
    gamma: {low: 1, high: 5}
wiki_poisson_gaussian_charge:
  formula: Q/(sigma**3*sqrt(2*pi)**3)*exp(-r**2/(2*sigma**2))
  unit: "s*A/m**3"
  variables:
    Q: {low: 1, high: 5, unit: s*A}
    sigma: {low: 1, high: 3, unit: m}
    r: {low: 0, high: 4, unit: m}
wiki_prony:
  formula: L/D*(a*V + b*V**2)
  unit: "m"
  variables:
    L: {low: 1, high: 5, unit: m}
    D: {low: 1, high: 5, unit: m}
    a: {low: 1, high: 5, unit: s}
    V: {low: 1, high: 5, unit: m/s}
    b: {low: 1, high: 5, unit: s**2/m}
wiki_sackur_tetrode:
  formula: log(V/(N*Lambda**3)) + 5/2
  unit: "1"
  variables:
    V: {low: 1, high: 5, unit: m**3}
    N: {low: 1, high: 5, unit: '1'}
    Lambda: {low: 1, high: 5, unit: m}
wiki_sakuma_hattori:
  formula: C/(exp(c_2/(A*T + B)) - 1)
  unit: "1"
  variables:
    C: {low: 1, high: 5, unit: '1'}
    c_2: {low: 1, high: 5, unit: m*K}
    A: {low: 1, high: 2, unit: m}
    T: {low: 1, high: 3, unit: K}
    B: {low: 0.1, high: 1, unit: m*K}
wiki_sellmeier_two_term:
  formula: A + B_1/(lambd**2 - C_1) + B_2*lambd**2/(lambd**2 - C_2)
  unit: "1"
  variables:
    A: {low: 1, high: 3, unit: '1'}
    B_1: {low: 1, high: 5, unit: m**2}
    lambd: {low: 1.5, high: 3, unit: m}
    C_1: {low: 0.1, high: 1, unit: m**2}
    B_2: {low: 0.5, high: 2, unit: '1'}
    C_2: {low: 0.1, high: 1, unit: m**2}
wiki_starling:
  formula: K_f*((P_c - P_i) - sigma*(pi_c - pi_i))
  unit: "m**3/s"
  variables:
    K_f: {low: 1, high: 5, unit: m**4*s/kg}
    P_c: {low: 1, high: 5, unit: kg/(m*s**2)}
    P_i: {low: 1, high: 5, unit: kg/(m*s**2)}
    sigma: {low: 0.1, high: 1, unit: '1'}
    pi_c: {low: 1, high: 5, unit: kg/(m*s**2)}
    pi_i: {low: 1, high: 5, unit: kg/(m*s**2)}
wiki_torricelli_distance:
  formula: d_i + v_i*t + a*t**2/2
  unit: "m"
  variables:
    d_i: {low: 1, high: 5, unit: m}
    v_i: {low: 1, high: 5, unit: m/s}
    t: {low: 1, high: 5, unit: s}
    a: {low: 1, high: 5, unit: m/s**2}
wiki_tsiolkovsky:
  formula: v_e*log(m_0/m_1)
  unit: "m/s"
  variables:
    v_e: {low: 1, high: 5, unit: m/s}
    m_0: {low: 5, high: 20, unit: kg}
    m_1: {low: 1, high: 5, unit: kg}
wiki_thermal_wavelength:
  formula: sqrt(h**2/(2*pi*m*k*T))
  unit: "m"
  variables:
    h: {low: 1, high: 5, unit: kg*m**2/s}
    m: {low: 1, high: 5, unit: kg}
    k: {low: 1, high: 5, unit: kg*m**2/(s**2*K)}
    T: {low: 1, high: 5, unit: K}
wiki_logistic_ratio:
  formula: exp(x)/(exp(x) + exp(x_0))
  unit: "1"
  variables:
    x: {low: -3, high: 3, unit: '1'}
    x_0: {low: -3, high: 3, unit: '1'}
wiki_whitham_phase_speed:
  formula: sqrt(g/k*tanh(k*h))
  unit: "m/s"
  variables:
    g: {low: 1, high: 5, unit: m/s**2}
    k: {low: 0.2, high: 2, unit: 1/m}
    h: {low: 0.2, high: 3, unit: m}
wiki_tadmor_contact_angle:
  formula: acos((r_A*cos(theta_A) + r_R*cos(theta_R))/(r_A + r_R))
  unit: "1"
  variables:
    r_A: {low: 1, high: 5, unit: '1'}
    r_R: {low: 1, high: 5, unit: '1'}
    theta_A: {low: 1, high: 2.5, unit: '1'}
    theta_R: {low: 0.3, high: 1.5, unit: '1'}
odebench_4_0:
  formula: 1 / (1 + exp(0.5 - x0 / 0.96)) - 0.5
  variables:
    x0: {low: -3.2, high: 3.5}
odebench_6_0:
  formula: 2.1 * x0 - 0.5 * x0**2
  variables:
    x0: {low: 0.1, high: 4.3}
odebench_8_0:
  formula: 0.14 * x0 * (1 - x0 / 130.0) * (x0 / 4.4 - 1)
  variables:
    x0: {low: 0, high: 94}
odebench_11_0:
  formula: '- x0**3'
  variables:
    x0: {low: 0.2, high: 3.4}
odebench_14_0:
  formula: 0.78 * x0 * (1 - x0 / 81.0) - 0.9 * x0**2 / (21.2**2 + x0**2)
  variables:
    x0: {low: 2, high: 80}
odebench_16_0:
  formula: 0.1 * x0 - (-0.04) * x0**3 - 0.001 * x0**5
  variables:
    x0: {low: 0.9, high: 6.6}
odebench_18_0:
  formula: 0.4 * x0 * (1 - x0 / 100.0) - 0.24 * x0 / (50.0 + x0)
  variables:
    x0: {low: 21, high: 98}
odebench_20_0:
  formula: 0.1 - 0.55 * x0 + x0**2 / (1 + x0**2)
  variables:
    x0: {low: 0, high: 0.43}
odebench_22_0:
  formula: 1.4 + 0.4 * x0**5 / (123.0 + x0**5) - 0.89 * x0
  variables:
    x0: {low: 1.6, high: 6.3}
odebench_27_1:
  formula: '- x1 * (3.0 - 1.62 * x0)'
  variables:
    x0: {low: 0, high: 9.3}
    x1: {low: 0, high: 8.7}
odebench_29_1:
  formula: x1**2 - x0**2
  variables:
    x0: {low: 0, high: 3.5}
    x1: {low: -2.3, high: 1.4}
odebench_31_1:
  formula: 0.4 * x0 * x1 - 0.314 * x1
  variables:
    x0: {low: -1, high: 20}
    x1: {low: 0, high: 30}
odebench_34_1:
  formula: sin(x0) * (cos(x0) - 0.93)
  variables:
    x0: {low: -2.1, high: 2.1}
odebench_37_1:
  formula: '- x0 - 0.43 * (x0**2 - 1) * x1'
  variables:
    x0: {low: -2.1, high: 2.6}
    x1: {low: -2.4, high: 3.4}
odebench_40_1:
  formula: '- x0 + 0.886 * x1 * (1 - x0**2)'
  variables:
    x0: {low: -2.1, high: 2}
    x1: {low: -2.6, high: 2.4}
odebench_42_0:
  formula: 8.9 - x0 - 4.0 * x0 * x1 / (1 + x0**2)
  variables:
    x0: {low: 0.2, high: 4.7}
    x1: {low: 0.3, high: 8.3}
odebench_44_1:
  formula: 1.67 - sin(x0) - 0.64 * x1 * abs(x1)
  variables:
    x0: {low: -2, high: 15}
    x1: {low: -0.2, high: 2}
odebench_47_0:
  formula: '- x0 + 1 / (1 + exp(4.89 * x1 - 1.4))'
  variables:
    x0: {low: 0.1, high: 3.2}
    x1: {low: 0, high: 11}
odebench_50_0:
  formula: 0.24 - x0 + x0**2 * x1
  variables:
    x0: {low: 0.1, high: 3.6}
    x1: {low: 0.1, high: 3.3}
odebench_52_2:
  formula: 0.34 * (3.1 + 1 - x2 - 3.1 * x0 * x1)
  variables:
    x0: {low: 0.89, high: 1.3}
    x1: {low: 0.82, high: 1.3}
    x2: {low: 0.42, high: 1.1}
odebench_54_1:
  formula: 12.0 * x0 - x1 - x0 * x2
  variables:
    x0: {low: -5, high: 11}
    x1: {low: -12, high: 20}
    x2: {low: 4, high: 35}
odebench_60_2:
  formula: 0.65 + 0.95 * x2 - x2**3 / 3. - (x0**2 + x1**2) * (1 + 0.25 * x2) + 0.1 * x2 * x0**3
  variables:
    x0: {low: -1.5, high: 1.4}
    x1: {low: -1.4, high: 1.6}
    x2: {low: -0.4, high: 1.9}
odebench_62_0:
  formula: '- x0 + 1 / (1 + exp(0.89 * x2 + 0.4 * x1 - 1.4))'
  variables:
    x0: {low: 0.3, high: 2.3}
    x1: {low: -0.5, high: 1.1}
    x2: {low: -1.2, high: 0.7}
cp3_C1a:
  formula: 0.0715898516*sqrt(0.3*(1 + z)**3 + 0.7)
  variables:
    z: {low: 0.1, high: 2}
cp3_C2a:
  formula: 0.0715898516*(1 + z) - H
  variables:
    H: {low: 0.07169, high: 0.372}
    z: {low: 0.1, high: 2}
cp3_C5a:
  formula: 1/(r*(1 + r)**2)
  variables:
    r: {low: 0.1, high: 2}
cp3_C5e:
  formula: 1/((1 + r/R0)*(1 + (r/R0)**2))
  variables:
    R0: {low: 0.5, high: 1.5}
    r: {low: 0.1, high: 2}
Vladislavleva-1:
  formula: exp(-(x1 - 1) ** 2) / (1.2 + (x2 - 2.5) ** 2)
  variables:
    x1: {low: 0.3, high: 4}
    x2: {low: 0.3, high: 4}
Vladislavleva-4:
  formula: 10 / (5 + ((x1 - 3) ** 2 + (x2 - 3) ** 2 + (x3 - 3) ** 2 + (x4 - 3) ** 2 + (x5 - 3) ** 2))
  variables:
    x1: {low: 0.05, high: 6.05}
    x2: {low: 0.05, high: 6.05}
    x3: {low: 0.05, high: 6.05}
    x4: {low: 0.05, high: 6.05}
    x5: {low: 0.05, high: 6.05}
Vladislavleva-7:
  formula: (x1 - 3) * (x2 - 3) + 2 * sin(x1 - 4) * (x2 - 4)
  variables:
    x1: {low: 0.05, high: 6.05}
    x2: {low: 0.05, high: 6.05}
