"""The measures by plain brute force, straight from their definitions. Rows are 0/1 tuples."""

from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st


def teaches(rows, target, instances):
    return all(row == target or any(row[x] != target[x] for x in instances) for row in rows)


def teaching_size(rows, target):
    domain = range(len(target))
    return next(
        size
        for size in range(len(target) + 1)
        if any(teaches(rows, target, chosen) for chosen in combinations(domain, size))
    )


def td(rows):
    return max(teaching_size(rows, row) for row in rows)


def td_min(rows):
    return min(teaching_size(rows, row) for row in rows)


def td_avg(rows):
    return Fraction(sum(teaching_size(rows, row) for row in rows), len(rows))


def rtd(rows):
    order = 0
    while rows:
        sizes = [teaching_size(rows, row) for row in rows]
        order = max(order, min(sizes))
        rows = [row for row, size in zip(rows, sizes, strict=True) if size > min(sizes)]
    return order


def shatters(rows, instances):
    return len({tuple(row[x] for x in instances) for row in rows}) == 2 ** len(instances)


def vc(rows):
    domain, size = range(len(rows[0])), 0
    while any(shatters(rows, chosen) for chosen in combinations(domain, size + 1)):
        size += 1
    return size


def classes(max_instances=6, max_concepts=20):
    """A strategy for lists of distinct rows."""
    return st.integers(1, max_instances).flatmap(
        lambda width: st.lists(
            st.tuples(*[st.integers(0, 1)] * width), min_size=1, max_size=max_concepts, unique=True
        )
    )


def clash(first, second, instances):
    return all(first[x] == second[x] for x in instances)


def nctd(rows):
    def extends(options):
        """Whether the concepts can each pick one of their sets, with no two clashing."""
        if not options:
            return True
        row = min(options, key=lambda row: len(options[row]))
        return any(
            extends(
                {
                    other: [theirs for theirs in sets if not clash(row, other, own + theirs)]
                    for other, sets in options.items()
                    if other != row
                }
            )
            for own in options[row]
        )

    domain = range(len(rows[0]))
    return next(
        size
        for size in range(len(domain) + 1)
        if extends({row: list(combinations(domain, size)) for row in rows})
    )


def ldim(rows):
    splits = (
        [[row for row in rows if row[x] == label] for label in (0, 1)] for x in range(len(rows[0]))
    )
    return max((1 + min(map(ldim, sides)) for sides in splits if all(sides)), default=0)
