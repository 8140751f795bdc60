"""Numbering a waiting move's prompts, to tell a late reply from one that still holds."""

from msgspec.structs import replace

from ebbtide.refusal import Refusal
from ebbtide.session.previews import Previews
from ebbtide.session.prompting import prompt_for
from ebbtide.session.prompts import GM, Prompt, Reply
from ebbtide.session.waiting import Waiting


class Outdated(Refusal):
    """The reply was meant for a prompt that is no longer there. Show the present one."""

    def __init__(self) -> None:
        super().__init__("That prompt has changed since it was shown, so the answer was not taken.")


class Revisions:
    """A prompt keeps its revision through whatever does not change it, such as someone else's move."""

    def __init__(self) -> None:
        self._waiting: Waiting | None = None
        self._prompt: Prompt | None = None
        # The revision from which each open question has stood as it is.
        self._since: dict[str, int] = {}

    def prompt(self, previews: Previews, waiting: Waiting) -> Prompt:
        last = self._prompt
        if last and waiting is self._waiting:
            return last
        prompt = prompt_for(previews, waiting, last.revision if last else 0)
        if prompt != last:
            prompt = replace(prompt, revision=prompt.revision + 1)
            stood = _bare(last) if last and last.title == prompt.title else {}
            self._since = {
                key: self._since[key] if stood.get(key) == asked else prompt.revision
                for key, asked in _bare(prompt).items()
            }
        self._waiting, self._prompt = waiting, prompt
        return prompt

    def check(self, reply: Reply, prompt: Prompt, by: int) -> None:
        """When many are asked at once, one's answer must not spoil the others': it is each question that must stand."""
        if reply.answers.keys() - self._since.keys() or reply.revision > prompt.revision:
            raise Outdated
        if reply.revision == prompt.revision:
            return
        rolled = [one.key for one in prompt.questions if reply.roll and by in (GM, one.answerer)]
        keys = [*reply.answers, *rolled]
        if reply.settings or reply.favours or not keys or any(self._since[key] > reply.revision for key in keys):
            raise Outdated


def _bare(prompt: Prompt) -> dict[str, object]:
    """A caption depends on what else is still open."""
    return {asked.key: replace(asked, caption="") for asked in prompt.questions}
