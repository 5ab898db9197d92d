"""Which registers a Thumb-2 instruction writes, loads and stores."""

from collections.abc import Iterable
from typing import NamedTuple

from capstone import CS_ARCH_ARM, CS_MODE_MCLASS, CS_MODE_THUMB, Cs, arm

_FIRST_FPU_REGISTER = 16
_BITS = (
    {arm.ARM_REG_R0 + number: 1 << number for number in range(13)}
    | {arm.ARM_REG_SP: 1 << 13, arm.ARM_REG_LR: 1 << 14}
    | {arm.ARM_REG_S0 + number: 1 << (_FIRST_FPU_REGISTER + number) for number in range(32)}
    | {arm.ARM_REG_D0 + number: 3 << (_FIRST_FPU_REGISTER + 2 * number) for number in range(16)}
)
_BUS_MASKS = dict.fromkeys(["ldrb", "ldrsb", "strb"], 0xFF) | dict.fromkeys(
    ["ldrh", "ldrsh", "strh"], 0xFFFF
)

_disassembler = Cs(CS_ARCH_ARM, CS_MODE_THUMB | CS_MODE_MCLASS)
_disassembler.detail = True


class Effect(NamedTuple):
    """power.c's structure: sets of registers, a bit for each, and the width of a transfer."""

    written: int
    loaded: int
    stored: int
    bus_mask: int

    @property
    def samples(self) -> int:
        return self.written.bit_count() + self.stored.bit_count()


def effect_of(code: bytes) -> Effect:
    """Describes the instruction that `code` starts with."""
    instruction = next(_disassembler.disasm(code, 0, count=1))
    name = instruction.insn_name()
    kind = name.removeprefix("v")
    named = [operand.reg for operand in instruction.operands if operand.type == arm.ARM_OP_REG]
    written = _as_set(instruction.regs_access()[1])
    if not kind.startswith(("ld", "st", "push", "pop")):
        return Effect(written, 0, 0, 0)

    # Capstone's own list of what transfers write has gaps, so it is made from the operands.
    if kind in ("push", "pop"):
        base, moves_base = arm.ARM_REG_SP, True
    elif kind.startswith(("ldm", "stm")):
        base, moves_base = named.pop(0), instruction.writeback
    else:
        memory = next(operand for operand in instruction.operands if operand.type == arm.ARM_OP_MEM)
        base, moves_base = memory.mem.base, instruction.writeback
    moved_base = _as_set([base]) if moves_base else 0
    data, bus_mask = _as_set(named), _BUS_MASKS.get(name, 0xFFFFFFFF)
    if kind.startswith(("ld", "pop")):
        return Effect(data | moved_base, data, 0, bus_mask)
    return Effect(moved_base, 0, data, bus_mask)


def _as_set(registers: Iterable[int]) -> int:
    """Leaves out pc and the flags."""
    return sum(_BITS.get(register, 0) for register in set(registers))
