package journeyman;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A user's HyperHeuristic. Each search loads its classes anew, since many keep their state in
 * static fields.
 */
final class Solver {
    private static final String DOMAIN = "journeyman.hyflex.SearchDomain";

    private final UserClass user;
    private final int[] kinds;
    private final int[] uses;
    // The loader that checked the class. It serves the first search, which so starts sooner.
    private final AtomicReference<Loader> unused = new AtomicReference<>();

    Solver(String classpath, String folder, String name, String arguments, int[] kinds, int[] uses)
            throws Exception {
        user = new UserClass(classpath, folder, name, arguments, "HyperHeuristic");
        this.kinds = kinds;
        this.uses = uses;
        Loader loader = new Loader(user.classpath, SolverRedirects.class);
        user.find(loader, values(1, 1));
        Class.forName(DOMAIN, true, loader);
        SolverRedirects.seed(1);
        unused.set(loader);
    }

    String hash() { return user.classpath.hash; }

    void run(long seed, long milliseconds) throws Exception {
        Loader first = unused.getAndSet(null);
        ClassLoader outer = Thread.currentThread().getContextClassLoader();
        try (Loader loader = first != null ? first : new Loader(user.classpath, SolverRedirects.class)) {
            Thread.currentThread().setContextClassLoader(loader);
            search(loader, seed, milliseconds);
        } catch (ReflectiveOperationException failure) {
            if (!(Bridge.unwrap(failure) instanceof Redirects.Exit && Search.done())) {
                throw failure;
            }
        } finally {
            Thread.currentThread().setContextClassLoader(outer);
        }
    }

    private void search(Loader loader, long seed, long milliseconds) throws ReflectiveOperationException {
        SolverRedirects.seed(~seed);
        Object domain = loader.loadClass(DOMAIN).getMethod("create", int[].class, int[].class)
            .invoke(null, kinds, uses);
        UserClass.Call call = user.find(loader, values(seed, milliseconds));
        Object solver = call.make();
        Class<?> base = loader.loadClass("AbstractClasses.HyperHeuristic");
        for (Field field : base.getDeclaredFields()) {
            if (!call.hasArguments() && field.getType() == Random.class) {
                field.setAccessible(true);
                ((Random) field.get(solver)).setSeed(seed);
            }
        }
        base.getMethod("setTimeLimit", long.class).invoke(solver, milliseconds);
        base.getMethod("loadProblemDomain", domain.getClass().getSuperclass()).invoke(solver, domain);
        Search.startClock();
        base.getMethod("run").invoke(solver);
    }

    private Map<String, Long> values(long seed, long milliseconds) {
        return Map.of("seed", seed, "time", milliseconds, "heuristics", (long) kinds.length);
    }
}
