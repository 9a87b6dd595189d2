"""Random small groups that permute instances and flip their labels, and their orbits.

Every action of a group is a union of actions on cosets. So pick a small permutation group G, pick
subgroups of G × {keep, flip} at random, and let their cosets be the examples: an instance is a pair
of cosets that the flip exchanges. Rotations, affine maps on blocks and their twists by label flips
all arise in this way.
"""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Permutation = tuple[int, ...]
Indices = NDArray[np.int64]

MAX_ORDER = 400


class Symmetry(NamedTuple):
    """Instance x goes to `images[x]`; then the labels of the instances in `flips` change."""

    images: Permutation
    flips: int = 0

    def on_concepts(self) -> Indices:
        """The image of every concept, a concept being the bit set of its positive instances."""
        table = np.array([self.flips])
        for image in self.images:
            table = np.concatenate([table, table ^ (1 << image)])
        return table


def orbit_leaders(instances: int, generators: list[Symmetry]) -> Indices:
    """For every concept, the least one in its orbit."""
    leaders = np.arange(1 << instances)
    tables = [generator.on_concepts() for generator in generators]
    while True:
        before = leaders
        for table in tables:
            leaders = np.minimum(leaders, leaders[table])
        leaders = leaders[leaders]
        if np.array_equal(before, leaders):
            return leaders


def _compose(first: Permutation, second: Permutation) -> Permutation:
    return tuple([second[point] for point in first])


def _closure(generators: list[Permutation]) -> list[Permutation]:
    """The group that they generate, or the empty list if its order is too large."""
    elements = [tuple(range(len(generators[0])))]
    seen = set(elements)
    for element in elements:
        for generator in generators:
            if (product := _compose(element, generator)) not in seen:
                seen.add(product)
                elements.append(product)
        if len(elements) > 2 * MAX_ORDER:
            return []
    return elements


def _random_generators(random: Random, instances: int) -> list[Permutation]:
    """Elements of a product of affine and symmetric groups. Points 0 and 1 are the flip's."""
    generators = [[0, 1] for _ in range(random.choice((1, 2, 2, 2, 3)))]
    for _ in range(random.choice((1, 2, 2))):
        affine = random.random() < 0.5
        size = random.randint(2, instances if affine else 6)
        units = [a for a in range(1, size) if math.gcd(a, size) == 1]
        for generator in generators:
            a, b, offset = random.choice(units), random.randrange(size), len(generator)
            shuffled = random.sample(range(size), size)
            generator += [
                offset + ((a * x + b) % size if affine else shuffled[x]) for x in range(size)
            ]
    return [tuple(generator) for generator in generators]


def _block(
    random: Random,
    group: list[Permutation],
    flip: Permutation,
    generators: list[Permutation],
    room: int,
) -> list[list[int]] | None:
    """Each generator's action on the cosets of a random subgroup; 2x and 2x + 1 are instance x."""
    chosen = random.choices(group, k=random.randint(0, 3))
    subgroup = _closure([group[0], *chosen])
    if flip in subgroup or len(group) > 2 * room * len(subgroup):
        return None
    coset_of: dict[Permutation, int] = {}
    leaders: list[Permutation] = []
    for element in group:
        if element not in coset_of:
            for leader in (element, _compose(element, flip)):
                coset_of |= {_compose(member, leader): len(leaders) for member in subgroup}
                leaders.append(leader)
    return [[coset_of[_compose(leader, g)] for leader in leaders[::2]] for g in generators]


def random_group(random: Random, most: int, least_order: int) -> list[Symmetry]:
    """Generators of a group on 6 to `most` instances. Some elements may act alike."""
    while True:
        generators = _random_generators(random, most)
        flip = (1, 0, *range(2, len(generators[0])))
        group = _closure([*generators, flip])
        if len(group) < 2 * max(3, least_order):
            continue
        if random.random() < 0.25:
            generators.append(flip)
        examples: list[list[int]] = [[] for _ in generators]
        for _ in range(random.choice((1, 1, 2, 2, 3))):
            used = len(examples[0])
            blocks = [_block(random, group, flip, generators, most - used) for _ in range(6)]
            block = max(filter(None, blocks), key=lambda block: len(block[0]), default=None)
            for images, part in zip(examples, block or (), strict=False):
                images += [2 * used + example for example in part]
        if len(examples[0]) >= 6:
            return [
                Symmetry(tuple(e // 2 for e in images), sum(e % 2 << e // 2 for e in images))
                for images in examples
            ]
