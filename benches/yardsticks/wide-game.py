"""Prints a game of many techniques and statuses, in which few pairs of builds meet the same hooks.

usage: wide-game.py TECHNIQUES STATUSES
"""

import random
import sys

GAME = """\
stat might
stat speed
stat grit
game { points = 12; turns = 12; slots = 8; max_life = 150 + grit * 10; ap_gain = 5 + speed; judge = [self.life] }
school steel
school spell
tag buff
tag curse
"""
HOOKS = [
    "",
    "on attacking { damage += stacks }",
    "on attacking { if using steel { damage *= 1.25 } }",
    "on attacked { damage -= min(stacks, 2); consume }",
    "on attacked { damage *= 1.5; consume }",
    "on damaged { deal 1 }",
    "on activated { self.life += dealt / 4 }",
    "on consider { cost += 1 }; on pay { consume }",
    "on turn_start { self.ap += 1; consume }",
    "on turn_end { self.life -= stacks; consume }",
    "on turn_end { self.life += stacks; consume }",
]

techniques, statuses = map(int, sys.argv[1:])
dice = random.Random(1)


def any_status() -> str:
    return f"s{dice.randrange(statuses)}"


print(GAME)
for index in range(statuses):
    tag = dice.choice(["buff", "curse"])
    print(f"status s{index} {{ max_stacks = {dice.randint(2, 6)}; tags = [{tag}]\n{dice.choice(HOOKS)} }}")
for index in range(techniques):
    school = dice.choice(["steel", "spell"])
    conditions = [f"self.{any_status()} < 2", "self.life < opponent.life", "opponent.curse >= 2"]
    when = f"when = {dice.choice(conditions)}" if dice.random() < 0.5 else ""
    hit = f"attack {{ deal {dice.randint(1, 4)} + might * {dice.choice([0.3, 0.5, 1])} }}"
    gift = f"after {{ {dice.choice(['self', 'opponent'])}.{any_status()} += {dice.randint(1, 2)} }}"
    blocks = dice.choice([hit, gift, f"{hit}\n{gift}"])
    print(f"technique t{index} {{ school = {school}; target = opponent; cost = {dice.randint(1, 4)}")
    print(f"{when}\n{blocks} }}")
