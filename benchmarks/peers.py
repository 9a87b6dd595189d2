"""What a user does without this tool: one hitting-set model for each concept, in a general solver.

Each function takes the differences, as lists of instances, and returns the minimum size.
"""


def rc2(differences, width):
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    formula = WCNF()
    formula.extend([[x + 1 for x in difference] for difference in differences])
    for x in range(width):
        formula.append([-(x + 1)], weight=1)
    with RC2(formula) as solver:
        solver.compute()
        return solver.cost


def cp_sat(differences, width):
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    taken = [model.new_bool_var(f"x{x}") for x in range(width)]
    for difference in differences:
        model.add_bool_or([taken[x] for x in difference])
    model.minimize(sum(taken))
    solver.parameters.num_workers = 1
    solver.parameters.optimize_with_core = True  # Far better here than a lone worker's default.
    if solver.solve(model) != cp_model.OPTIMAL:
        raise RuntimeError("CP-SAT did not finish")
    return round(solver.objective_value)


def highs(differences, width):
    import highspy
    import numpy as np

    solver, ones = highspy.Highs(), np.ones(width)
    solver.silent()
    solver.setOptionValue("threads", 1)
    solver.addVars(width, np.zeros(width), ones)
    solver.changeColsCost(width, np.arange(width), ones)
    solver.changeColsIntegrality(width, np.arange(width), np.ones(width, np.uint8))
    for difference in differences:
        solver.addRow(1, highspy.kHighsInf, len(difference), difference, ones[: len(difference)])
    solver.run()
    return round(solver.getObjectiveValue())


def z3_optimize(differences, width):
    import z3

    # As text, since building the clauses through z3's Python layer takes longer than solving them.
    lines = [f"(declare-const x{x} Bool) (assert-soft (not x{x}))" for x in range(width)]
    lines += [f"(assert (or {' '.join(f'x{x}' for x in own)}))" for own in differences]
    solver = z3.Optimize()
    solver.from_string("\n".join(lines))
    if solver.check() != z3.sat:
        raise RuntimeError("z3 did not finish")
    model = solver.model()
    return sum(z3.is_true(model[name]) for name in model)


PEERS = {"RC2": rc2, "CP-SAT": cp_sat, "HiGHS": highs, "z3": z3_optimize}
