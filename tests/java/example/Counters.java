package example;

import AbstractClasses.ProblemDomain;
import java.util.Arrays;

/**
 * Instance n has n + 2 counters from 0 to 9, and costs their sum plus 7. It has no ruin-recreate
 * heuristic. A flaw shows from its hundredth call on.
 */
public class Counters extends ProblemDomain {
    private final String flaw;
    private int[][] memory;
    private int size;
    private int calls;

    public Counters(long seed) { this(seed, ""); }

    public Counters(long seed, String flaw) {
        super(seed);
        this.flaw = flaw;
    }

    @Override public int getNumberOfInstances() { return 5; }
    @Override public int getNumberOfHeuristics() { return 3; }
    @Override public int[] getHeuristicsThatUseIntensityOfMutation() { return new int[] {0}; }
    @Override public int[] getHeuristicsThatUseDepthOfSearch() { return null; }
    @Override public double getFunctionValue(int slot) { return 7 + Arrays.stream(memory[slot]).sum(); }
    @Override public void copySolution(int source, int target) { memory[target] = memory[source].clone(); }
    @Override public boolean compareSolutions(int a, int b) { return Arrays.equals(memory[a], memory[b]); }
    @Override public double getBestSolutionValue() { return 0; }
    @Override public String bestSolutionToString() { return ""; }

    // As HyFlex's bin packing does, it prints the first slot.
    @Override public String solutionToString(int slot) { return "\u00e9 " + Arrays.toString(memory[0]); }

    @Override
    public void loadInstance(int instance) {
        System.out.println("loading " + instance);
        size = instance + 2;
    }

    @Override
    public int[] getHeuristicsOfType(HeuristicType type) {
        return type == HeuristicType.MUTATION ? new int[] {0}
            : type == HeuristicType.LOCAL_SEARCH ? new int[] {1}
            : type == HeuristicType.CROSSOVER ? new int[] {2} : null;
    }

    @Override
    public void setMemorySize(int slots) {
        memory = memory == null ? new int[slots][] : Arrays.copyOf(memory, slots);
    }

    @Override
    public void initialiseSolution(int slot) { memory[slot] = rng.ints(size, 5, 10).toArray(); }

    @Override
    public double applyHeuristic(int heuristic, int source, int target) {
        return applyHeuristic(heuristic, source, source, target);
    }

    @Override
    public double applyHeuristic(int heuristic, int source, int mate, int target) {
        if (++calls >= 100) {
            Flaws.show(flaw);
        }
        int[] result = memory[source].clone();
        int place = rng.nextInt(size);
        if (heuristic == 0) {
            result[place] = rng.nextInt(2 + (int) (8 * getIntensityOfMutation()));
        } else {
            result[place] = heuristic == 1 ? Math.max(result[place] - 1, 0) : memory[mate][place];
        }
        memory[target] = result;
        return getFunctionValue(target);
    }
}
