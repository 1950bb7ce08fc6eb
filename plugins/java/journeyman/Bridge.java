package journeyman;

import java.lang.reflect.InvocationTargetException;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;

/** What jvm.cpp asks of Java. */
final class Bridge {
    static {
        // Standard output is for results.
        System.setOut(System.err);
        // A class loader that is closed would otherwise close the jars that others read.
        URLConnection.setDefaultUseCaches("jar", false);
    }

    // JNI's own conversions are not of true UTF-8.
    static String text(byte[] bytes) { return new String(bytes, StandardCharsets.UTF_8); }
    static byte[] bytes(String text) { return String.valueOf(text).getBytes(StandardCharsets.UTF_8); }

    static boolean isBadInput(Throwable thrown) {
        Throwable cause = unwrap(thrown);
        return cause instanceof BadInput || missingClass(cause) != null
            || cause instanceof UnsupportedClassVersionError;
    }

    static String describe(Throwable thrown) {
        Throwable cause = unwrap(thrown);
        String missing = missingClass(cause);
        if (missing != null) {
            return "the class " + missing + " is not on the classpath"
                + (missing.startsWith("AbstractClasses.") ? "; add HyFlex's jar" : "");
        }
        if (cause instanceof BadInput) {
            return cause.getMessage();
        }
        StringBuilder text = new StringBuilder(
            cause instanceof Redirects.Exit ? cause.getMessage() : "Java threw " + cause);
        for (StackTraceElement frame : cause.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("journeyman.")) {
                text.append(" at ").append(frame);
                break;
            }
        }
        if (cause.getCause() != null) {
            text.append(", caused by ").append(cause.getCause());
        }
        return text.toString();
    }

    static Throwable unwrap(Throwable thrown) {
        boolean wraps = thrown instanceof InvocationTargetException
            || thrown instanceof ExceptionInInitializerError || thrown instanceof NoClassDefFoundError;
        return wraps && thrown.getCause() != null ? unwrap(thrown.getCause()) : thrown;
    }

    private static String missingClass(Throwable cause) {
        return cause instanceof ClassNotFoundException ? cause.getMessage() : null;
    }
}
