package journeyman;

/** Users' classes call the public static methods of a subclass in place of the library's. */
public abstract class Redirects {
    /** An Error, so that handlers of Exception let it pass. */
    static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit(int status) { super("Java called System.exit(" + status + ")"); }
    }

    /** HyFlex ends the process on misuse, often with status 0. */
    public static void exit(int status) { throw new Exit(status); }
}
