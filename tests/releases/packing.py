"""Carrying a call from release 1.1 to this checkout, where the values in it may have another shape."""

import io
import pickle
from importlib import import_module

import msgspec

from ebbtide.dice.expression import Dice
from ebbtide.dice.notation import parse_dice
from ebbtide.moves.move import Call


class _Packer(pickle.Pickler):
    def persistent_id(self, value):
        if not isinstance(value, msgspec.Struct):
            return None
        text = str(value) if isinstance(value, Dice) else msgspec.json.encode(value)
        return type(value).__module__, type(value).__name__, text


def packed(call):
    _Packer(file := io.BytesIO()).dump((call.move, call.args, call.taken))
    return file.getvalue()


def unpacked_call(data, upgrade):
    """Return the call, with each value of the model in it passed through `upgrade(kind, value)`."""

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, packed):
            module, kind, text = packed
            if kind == "Dice":
                return parse_dice(text)
            value = upgrade(kind, msgspec.json.decode(text))
            return msgspec.json.decode(msgspec.json.encode(value), type=getattr(import_module(module), kind))

    return Call(*Unpacker(io.BytesIO(data)).load())
