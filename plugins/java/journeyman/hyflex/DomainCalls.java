package journeyman.hyflex;

import AbstractClasses.ProblemDomain;
import journeyman.BadInput;

/** What domains/java asks of a ProblemDomain, each thing in one JNI call. */
public final class DomainCalls {
    // HyFlex's bin packing prints this slot whichever is asked for, so it is kept for printing.
    private static final int PRINTED = 0;

    private final ProblemDomain domain;
    // Enough for most searches, since a domain may lose its solutions when its memory grows.
    private int slots = 256;
    private double intensity = Double.NaN;
    private double depth = Double.NaN;

    public DomainCalls(Object object, int instance) {
        domain = (ProblemDomain) object;
        int count = domain.getNumberOfInstances();
        if (count > 0 && instance >= count) {
            throw new BadInput(object.getClass().getName() + " has the instances 0 to " + (count - 1)
                + ", and not " + instance);
        }
        domain.loadInstance(instance);
        domain.setMemorySize(slots);
    }

    /** For each heuristic. */
    int[] kinds() {
        int[] kinds = new int[domain.getNumberOfHeuristics()];
        for (int kind = 0; kind < Heuristics.TYPES.length; ++kind) {
            for (int heuristic : checked(domain.getHeuristicsOfType(Heuristics.TYPES[kind]))) {
                kinds[heuristic] = kind;
            }
        }
        return kinds;
    }

    int[] uses() {
        int[] uses = new int[domain.getNumberOfHeuristics()];
        for (int heuristic : checked(domain.getHeuristicsThatUseIntensityOfMutation())) {
            uses[heuristic] |= Heuristics.USES_INTENSITY;
        }
        for (int heuristic : checked(domain.getHeuristicsThatUseDepthOfSearch())) {
            uses[heuristic] |= Heuristics.USES_DEPTH;
        }
        return uses;
    }

    double construct(int target) {
        reserve(target);
        domain.initialiseSolution(target);
        return domain.getFunctionValue(target);
    }

    /** The mate is negative unless the heuristic is a crossover. */
    double apply(int heuristic, int source, int mate, int target, double newIntensity, double newDepth) {
        reserve(target);
        if (intensity != newIntensity) {
            domain.setIntensityOfMutation(intensity = newIntensity);
        }
        if (depth != newDepth) {
            domain.setDepthOfSearch(depth = newDepth);
        }
        return mate < 0 ? domain.applyHeuristic(heuristic, source, target)
                        : domain.applyHeuristic(heuristic, source, mate, target);
    }

    boolean equal(int first, int second) { return domain.compareSolutions(first, second); }
    double value(int slot) { return domain.getFunctionValue(slot); }

    String text(int slot) {
        domain.copySolution(slot, PRINTED);
        return domain.solutionToString(PRINTED);
    }

    private void reserve(int slot) {
        if (slot >= slots) {
            domain.setMemorySize(slots = 2 * slot);
        }
    }

    private int[] checked(int[] heuristics) {
        for (int heuristic : heuristics == null ? new int[0] : heuristics) {
            if (heuristic < 0 || heuristic >= domain.getNumberOfHeuristics()) {
                throw new BadInput(domain.getClass().getName() + " lists the heuristic " + heuristic
                    + ", and has " + domain.getNumberOfHeuristics());
            }
        }
        return heuristics == null ? new int[0] : heuristics;
    }
}
