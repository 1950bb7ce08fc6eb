package example;

import AbstractClasses.HyperHeuristic;
import AbstractClasses.ProblemDomain;

/** Accepts what is no worse. It has the habits of real ones: static state, Math.random and printing. */
public class Climber extends HyperHeuristic {
    private static int calls;
    private final String flaw;

    public Climber(long seed) { this(seed, ""); }

    public Climber(long seed, String flaw) {
        super(seed);
        this.flaw = flaw;
    }

    @Override
    protected void solve(ProblemDomain problem) {
        System.out.println("climbing");
        problem.initialiseSolution(0);
        while (!hasTimeExpired() || flaw.equals("ignores")) {
            if (++calls >= 100) {
                Flaws.show(flaw);
            }
            problem.setIntensityOfMutation(Math.random());
            problem.setDepthOfSearch((double) getElapsedTime() / getTimeLimit());
            int heuristic = (calls + rng.nextInt(2)) % problem.getNumberOfHeuristics();
            int target = flaw.equals("strays") ? 2 : 1;
            if (problem.applyHeuristic(heuristic, 0, 0, target) <= problem.getFunctionValue(0)) {
                problem.copySolution(1, 0);
            }
        }
    }
}
