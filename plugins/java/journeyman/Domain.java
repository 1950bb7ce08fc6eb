package journeyman;

import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * A user's ProblemDomain, and the number of its instance. Objects that are open at once have
 * loaders of their own, so that they share no static field. A loader then serves later objects, with
 * the code that the JVM has compiled by then.
 */
final class Domain {
    private static final Map<String, Deque<Loader>> IDLE = new ConcurrentHashMap<>();

    private final UserClass user;
    private final int instance;
    private final Deque<Loader> idle;

    Domain(String classpath, String folder, String name, String arguments, int instance) throws Exception {
        user = new UserClass(classpath, folder, name, arguments, "ProblemDomain");
        this.instance = instance;
        String key = hash() + Arrays.toString(user.classpath.urls());
        IDLE.putIfAbsent(key, new ConcurrentLinkedDeque<>());
        idle = IDLE.get(key);
    }

    String hash() { return user.classpath.hash; }

    /** Returns a DomainCalls. */
    Object open(long seed) throws Exception {
        Loader loader = idle.poll();
        if (loader == null) {
            loader = new Loader(user.classpath, DomainRedirects.class);
        }
        Thread.currentThread().setContextClassLoader(loader);
        Object domain = user.find(loader, Map.of("seed", seed)).make();
        return loader.loadClass("journeyman.hyflex.DomainCalls").getConstructor(Object.class, int.class)
            .newInstance(domain, instance);
    }

    void close(Object calls) { idle.push((Loader) calls.getClass().getClassLoader()); }
}
