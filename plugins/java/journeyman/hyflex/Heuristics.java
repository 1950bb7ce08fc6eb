package journeyman.hyflex;

import AbstractClasses.ProblemDomain.HeuristicType;

/** The constants of abi/base.h. */
final class Heuristics {
    /** By kind. */
    static final HeuristicType[] TYPES = {HeuristicType.MUTATION, HeuristicType.RUIN_RECREATE,
        HeuristicType.LOCAL_SEARCH, HeuristicType.CROSSOVER};
    static final int USES_INTENSITY = 1;
    static final int USES_DEPTH = 2;
}
