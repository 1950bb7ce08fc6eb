package journeyman;

/** The calling thread's search, in experts/java. A call that it refuses throws Stop. */
public final class Search {
    /** The budget is spent, or the host has met a fault. It knows which. */
    static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        Stop(String cause) { super(cause); }
    }

    public static native void reserve(int slots);
    /** Both return the result's cost. */
    public static native double construct(int slot);
    public static native double apply(int heuristic, int source, int mate, int target,
        double intensity, double depth);
    public static native void copy(int source, int target);
    public static native boolean equal(int first, int second);
    /** A number that equal solutions share, as long as they are asked about in close succession. */
    public static native long identify(int slot);
    public static native int milliseconds(int heuristic);

    static native void startClock();
    static native long nanoseconds();
    static native boolean done();
}
