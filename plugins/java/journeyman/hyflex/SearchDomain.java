package journeyman.hyflex;

import AbstractClasses.ProblemDomain;
import java.util.Arrays;
import journeyman.Search;

/** One of our searches, as a HyperHeuristic sees it. Whatever it can answer by itself, it does. */
public final class SearchDomain extends ProblemDomain {
    // Static, since the superclass's constructor asks for them. A loader serves one search.
    private static int[] kinds;
    private static int[] uses;
    private static double[] costs = {};  // NaN for an empty slot.

    private final int[] calls = new int[kinds.length];
    private final int[] times = new int[kinds.length];
    private double best = Double.MAX_VALUE;

    private SearchDomain() { super(1); }

    public static SearchDomain create(int[] givenKinds, int[] givenUses) {
        kinds = givenKinds;
        uses = givenUses;
        SearchDomain domain = new SearchDomain();
        domain.setMemorySize(2);
        return domain;
    }

    @Override public String toString() { return "Journeyman"; }
    @Override public int getNumberOfInstances() { return 1; }
    @Override public void loadInstance(int instance) {}
    @Override public int getNumberOfHeuristics() { return kinds.length; }
    @Override public int[] getHeuristicCallRecord() { return calls; }

    @Override
    public int[] getheuristicCallTimeRecord() {
        for (int heuristic = 0; heuristic < times.length; ++heuristic) {
            times[heuristic] = Search.milliseconds(heuristic);
        }
        return times;
    }

    @Override
    public int[] getHeuristicsOfType(HeuristicType type) {
        int[] found = where(kinds, ~0, Arrays.asList(Heuristics.TYPES).indexOf(type));
        return found.length > 0 ? found : null;
    }

    @Override
    public int[] getHeuristicsThatUseIntensityOfMutation() {
        return where(uses, Heuristics.USES_INTENSITY, Heuristics.USES_INTENSITY);
    }

    @Override
    public int[] getHeuristicsThatUseDepthOfSearch() {
        return where(uses, Heuristics.USES_DEPTH, Heuristics.USES_DEPTH);
    }

    @Override
    public void setMemorySize(int slots) {
        int kept = Math.min(costs.length, slots);
        Search.reserve(Math.max(slots, 0));
        costs = Arrays.copyOf(costs, slots);
        Arrays.fill(costs, kept, slots, Double.NaN);
    }

    @Override
    public void initialiseSolution(int slot) {
        keep(slot, Search.construct(existing(slot)));
    }

    /** As in HyFlex, a crossover with one parent copies it. */
    @Override
    public double applyHeuristic(int heuristic, int source, int target) {
        if (!isCrossover(heuristic)) {
            return applyHeuristic(heuristic, source, source, target);
        }
        ++calls[heuristic];
        copySolution(source, target);
        return costs[target];
    }

    @Override
    public double applyHeuristic(int heuristic, int source, int mate, int target) {
        int read = isCrossover(heuristic) ? filled(mate) : source;
        ++calls[heuristic];
        return keep(target, Search.apply(heuristic, filled(source), read, existing(target),
            getIntensityOfMutation(), getDepthOfSearch()));
    }

    @Override
    public void copySolution(int source, int target) {
        Search.copy(filled(source), existing(target));
        costs[target] = costs[source];
    }

    @Override
    public boolean compareSolutions(int first, int second) {
        return Search.equal(filled(first), filled(second));
    }

    @Override public double getFunctionValue(int slot) { return costs[filled(slot)]; }
    @Override public double getBestSolutionValue() { return best; }

    // The barrier hides solutions, but some hyper-heuristics tell them apart by their text.
    @Override
    public String solutionToString(int slot) {
        return "solution " + Search.identify(filled(slot)) + " of cost " + costs[slot];
    }

    @Override public String bestSolutionToString() { return "the best solution, of cost " + best; }

    private static int[] where(int[] values, int mask, int wanted) {
        int[] found = new int[values.length];
        int count = 0;
        for (int heuristic = 0; heuristic < values.length; ++heuristic) {
            if ((values[heuristic] & mask) == wanted) {
                found[count++] = heuristic;
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static boolean isCrossover(int heuristic) {
        if (heuristic < 0 || heuristic >= kinds.length) {
            throw new ArrayIndexOutOfBoundsException("heuristic " + heuristic + " of " + kinds.length);
        }
        return Heuristics.TYPES[kinds[heuristic]] == HeuristicType.CROSSOVER;
    }

    private static int existing(int slot) {
        if (slot < 0 || slot >= costs.length) {
            throw new ArrayIndexOutOfBoundsException("slot " + slot + " in a memory of " + costs.length);
        }
        return slot;
    }

    private static int filled(int slot) {
        if (Double.isNaN(costs[existing(slot)])) {
            throw new NullPointerException("slot " + slot + " holds no solution");
        }
        return slot;
    }

    private double keep(int slot, double cost) {
        best = Math.min(best, cost);
        return costs[slot] = cost;
    }
}
