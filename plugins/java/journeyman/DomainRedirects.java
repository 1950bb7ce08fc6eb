package journeyman;

import java.util.Calendar;

/**
 * HyFlex cannot tell a heuristic that the search is over. So from the deadline until the call
 * returns, each reading of a clock is an hour later, which ends a heuristic that keeps a time limit.
 */
public final class DomainRedirects extends Redirects {
    private static final long HOUR = 3600000;

    /** Counts this reading if it is past the deadline, and returns the count for this call. */
    private static native int lateReadings();

    public static long currentTimeMillis() { return System.currentTimeMillis() + lateReadings() * HOUR; }
    public static long nanoTime() { return System.nanoTime() + lateReadings() * HOUR * 1000000; }

    public static Calendar getInstance() {
        Calendar calendar = Calendar.getInstance();
        int hours = lateReadings();
        if (hours > 0) {
            calendar.add(Calendar.HOUR, hours);
        }
        return calendar;
    }
}
