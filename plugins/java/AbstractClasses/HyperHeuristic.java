package AbstractClasses;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Random;

/** A stand-in, as ProblemDomain is. Like HyFlex's, it keeps the CPU time of its thread. */
public abstract class HyperHeuristic {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    protected final Random rng;
    private ProblemDomain domain;
    private long limit;
    private long start;

    public HyperHeuristic() { rng = new Random(); }
    public HyperHeuristic(long seed) { rng = new Random(seed); }

    public void setTimeLimit(long milliseconds) { limit = milliseconds; }
    public long getTimeLimit() { return limit; }
    public long getElapsedTime() { return (threads.getCurrentThreadCpuTime() - start) / 1000000; }
    protected boolean hasTimeExpired() { return getElapsedTime() >= limit; }

    public void loadProblemDomain(ProblemDomain given) { domain = given; }

    public void run() {
        start = threads.getCurrentThreadCpuTime();
        solve(domain);
    }

    protected abstract void solve(ProblemDomain problem);
}
