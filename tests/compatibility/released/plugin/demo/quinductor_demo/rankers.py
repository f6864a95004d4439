from quinductor_core import Ranker, hookimpl


class Shortest(Ranker):
    def score(self, candidate):
        return 1 / len(candidate.question)


@hookimpl
def register_rankers(register):
    register("shortest", lambda pack, folder: Shortest())
