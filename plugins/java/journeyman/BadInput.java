package journeyman;

/** The user's mistake. Its message is shown as it stands. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String cause) { super(cause); }
}
