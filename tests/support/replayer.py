"""A trace's pictures, from nothing but the trace. It shares no code with the product."""

import base64
import zlib

import numpy as np


def run_blit(chip, regs):
    con0, con1 = regs["bltcon0"], regs["bltcon1"]
    assert con1 & 0xFFF == 0, "only ascending blits without fill are replayed"
    used = [name for name, bit in zip("abcd", (11, 10, 9, 8), strict=True) if con0 >> bit & 1]
    at = {name: regs[f"blt{name}pt"] // 2 for name in used}
    data = {name: regs[f"blt{name}dat"] for name in "abc"}
    terms = [term for term in range(8) if con0 >> term & 1]
    last_a = last_b = 0
    for _ in range(regs["bltsizv"]):
        for word in range(regs["bltsizh"]):
            for name in used[:-1]:
                data[name] = chip[at[name] % len(chip)]
            masked = data["a"] & (regs["bltafwm"] if word == 0 else -1)
            masked &= regs["bltalwm"] if word == regs["bltsizh"] - 1 else -1
            a = (last_a << 16 | masked) >> (con0 >> 12)
            b = (last_b << 16 | data["b"]) >> (con1 >> 12)
            last_a, last_b, c, result = masked, data["b"], data["c"], 0
            for term in terms:
                result |= (
                    (a if term & 4 else ~a) & (b if term & 2 else ~b) & (c if term & 1 else ~c)
                )
            chip[at["d"] % len(chip)] = result & 0xFFFF
            for name in used:
                at[name] += 1
        for name in used:
            at[name] += regs[f"blt{name}mod"] // 2


def split_line(state):
    """The first screen line that starts after the copper's WAITs, by their words alone."""
    *wrap, wait = state["split"]["waits"]
    return 256 * len(wrap) + (wait >> 8) + 1 - (state["diwstrt"] >> 8)


def shown_indices(chip, state):
    width, height = state["size"]
    unit_words = {0: 1, 1: 2, 3: 4}[state["fmode"]]
    fetched = ((state["ddfstop"] - state["ddfstrt"]) // (8 * unit_words) + 1) * unit_words
    delay = state["bplcon1"] & 15 | (state["bplcon1"] >> 10 & 3) << 4
    hidden = (state["diwstrt"] & 255) - (2 * state["ddfstrt"] + 17 + delay)
    assert 0 <= hidden <= 16 * fetched - width
    bits = np.unpackbits(np.array(chip, ">u2").view(np.uint8)).astype(int)
    indices, pointers = np.zeros((height, width), int), state["pointers"]
    for y in range(height):
        if state["split"] and y == split_line(state):
            pointers = state["split"]["pointers"]
        for plane, pointer in enumerate(pointers):
            indices[y] |= bits[(8 * pointer + hidden + np.arange(width)) % len(bits)] << plane
        pointers = [pointer + 2 * fetched + state["modulo"] for pointer in pointers]
    return indices


def replayed(states):
    """One playfield's RGB picture for each of its states."""
    for state in states:
        if memory := state["memory"]:
            chip = np.frombuffer(zlib.decompress(base64.b64decode(memory["chip"])), ">u2").tolist()
            palette = np.array(memory["palette"], np.uint8)
        else:
            for number, regs in enumerate(state["blits"]):
                for write in state["cpu_writes"]:
                    if write["before_blit"] == number:
                        chip[write["address"] // 2] = write["value"]
                run_blit(chip, regs)
        yield palette[shown_indices(chip, state), :3]
