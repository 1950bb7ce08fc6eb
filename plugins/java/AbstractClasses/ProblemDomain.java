package AbstractClasses;

import java.util.Random;

/**
 * Our own stand-in for HyFlex's class of this name. The bridge is compiled against it and the tests
 * run on it, but it is not installed: users bring HyFlex's jar.
 */
public abstract class ProblemDomain {
    public enum HeuristicType { MUTATION, CROSSOVER, RUIN_RECREATE, LOCAL_SEARCH, OTHER }

    protected final Random rng;
    private double intensity = 0.2;
    private double depth = 0.2;

    public ProblemDomain(long seed) {
        rng = new Random(seed);
        // HyFlex makes these two calls before a subclass has set its fields.
        getNumberOfHeuristics();
        setMemorySize(2);
    }

    public double getIntensityOfMutation() { return intensity; }
    public double getDepthOfSearch() { return depth; }
    public void setIntensityOfMutation(double value) { intensity = value; }
    public void setDepthOfSearch(double value) { depth = value; }
    public int[] getHeuristicCallRecord() { return null; }
    public int[] getheuristicCallTimeRecord() { return null; }

    public abstract int getNumberOfInstances();
    public abstract void loadInstance(int instance);

    public abstract int getNumberOfHeuristics();
    public abstract int[] getHeuristicsOfType(HeuristicType type);
    public abstract int[] getHeuristicsThatUseIntensityOfMutation();
    public abstract int[] getHeuristicsThatUseDepthOfSearch();
    public abstract double applyHeuristic(int heuristic, int source, int target);
    public abstract double applyHeuristic(int heuristic, int source, int mate, int target);

    public abstract void setMemorySize(int slots);
    public abstract void initialiseSolution(int slot);
    public abstract void copySolution(int source, int target);
    public abstract boolean compareSolutions(int first, int second);
    public abstract double getFunctionValue(int slot);
    public abstract String solutionToString(int slot);
    public abstract double getBestSolutionValue();
    public abstract String bestSolutionToString();
}
