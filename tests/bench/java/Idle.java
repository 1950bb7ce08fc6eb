import AbstractClasses.HyperHeuristic;
import AbstractClasses.ProblemDomain;

/** A domain that does nothing, and hyper-heuristics that do next to nothing. */
public class Idle extends ProblemDomain {
    public static class Caller extends HyperHeuristic {
        @Override
        protected void solve(ProblemDomain problem) {
            problem.initialiseSolution(0);
            while (true) {
                problem.applyHeuristic(0, 0, 1);
            }
        }
    }

    public static class Walker extends HyperHeuristic {
        @Override
        protected void solve(ProblemDomain problem) {
            problem.initialiseSolution(0);
            while (!hasTimeExpired()) {
                problem.applyHeuristic(0, 0, 1);
                problem.copySolution(1, 0);
            }
        }
    }

    public Idle(long seed) { super(seed); }

    @Override public int getNumberOfInstances() { return 1; }
    @Override public void loadInstance(int instance) {}
    @Override public int getNumberOfHeuristics() { return 4; }
    @Override public int[] getHeuristicsOfType(HeuristicType type) { return null; }
    @Override public int[] getHeuristicsThatUseIntensityOfMutation() { return null; }
    @Override public int[] getHeuristicsThatUseDepthOfSearch() { return null; }
    @Override public double applyHeuristic(int heuristic, int source, int target) { return 1; }
    @Override public double applyHeuristic(int heuristic, int source, int mate, int target) { return 1; }
    @Override public void setMemorySize(int slots) {}
    @Override public void initialiseSolution(int slot) {}
    @Override public void copySolution(int source, int target) {}
    @Override public boolean compareSolutions(int first, int second) { return true; }
    @Override public double getFunctionValue(int slot) { return 1; }
    @Override public String solutionToString(int slot) { return ""; }
    @Override public double getBestSolutionValue() { return 1; }
    @Override public String bestSolutionToString() { return ""; }
}
