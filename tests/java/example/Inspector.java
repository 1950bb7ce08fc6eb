package example;

import AbstractClasses.HyperHeuristic;
import AbstractClasses.ProblemDomain;
import AbstractClasses.ProblemDomain.HeuristicType;
import java.util.Arrays;

/** Prints what it is told. Its constructor has the shape of AdapHH's. */
public class Inspector extends HyperHeuristic {
    public enum Only { CHOICE }

    public Inspector(long seed, int heuristics, long time, String name, Only first, Only second) {
        super(seed);
        System.out.println("heuristics " + heuristics + ", time " + time + ", " + first);
    }

    @Override
    protected void solve(ProblemDomain problem) {
        for (HeuristicType type : HeuristicType.values()) {
            System.out.println(type + " " + Arrays.toString(problem.getHeuristicsOfType(type)));
        }
        System.out.println("intensity " + Arrays.toString(problem.getHeuristicsThatUseIntensityOfMutation()));
        problem.initialiseSolution(0);
        problem.setMemorySize(400);
        int crossover = problem.getHeuristicsOfType(HeuristicType.CROSSOVER)[0];
        problem.applyHeuristic(crossover, 0, 1);
        System.out.println("copied " + problem.compareSolutions(0, 1) + " "
            + problem.solutionToString(0).equals(problem.solutionToString(1)));

        double least = problem.getFunctionValue(0);
        for (int slot = 1; slot < 400; ++slot) {
            problem.initialiseSolution(slot);
            least = Math.min(least, problem.getFunctionValue(slot));
        }
        boolean truthful = true;
        for (int slot = 1; slot < 400; ++slot) {
            truthful &= problem.compareSolutions(slot - 1, slot)
                == problem.solutionToString(slot - 1).equals(problem.solutionToString(slot));
        }
        System.out.println("texts " + truthful + ", best " + (least == problem.getBestSolutionValue()));

        long start = System.nanoTime();
        for (int call = 0; call < 5; ++call) {
            problem.applyHeuristic(0, 399, 399);
        }
        System.out.println("calls " + problem.getHeuristicCallRecord()[0] + " in "
            + Math.round((System.nanoTime() - start) / 1e9) + " s");
    }
}
