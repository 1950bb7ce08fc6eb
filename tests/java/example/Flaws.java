package example;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;

final class Flaws {
    static void show(String flaw) {
        switch (flaw) {
            case "throws":
                throw new IllegalStateException("as planned");
            case "exits":
                System.exit(0);
                break;
            case "halts":
                Runtime.getRuntime().halt(0);
                break;
            case "recurses":
                show(flaw);
                break;
            case "waits":
                for (long end = System.currentTimeMillis() + 600000; System.currentTimeMillis() < end;) {
                    Thread.onSpinWait();
                }
                break;
            case "hangs":
                try {
                    new File("hanging").createNewFile();
                    Thread.sleep(Long.MAX_VALUE);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                } catch (InterruptedException interrupt) {
                    Thread.currentThread().interrupt();
                }
                break;
            default:
                break;
        }
    }
}
