package journeyman;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Random;

/** Every clock that a hyper-heuristic reads is the search's, and Math.random follows its seed. */
public final class SolverRedirects extends Redirects {
    private static final class ThreadClock implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
            switch (method.getName()) {
                case "getCurrentThreadCpuTime":
                case "getCurrentThreadUserTime":
                    return Search.nanoseconds();
                default:
                    return method.invoke(ManagementFactory.getThreadMXBean(), arguments);
            }
        }
    }

    private static final long EPOCH = System.currentTimeMillis();
    private static final ThreadMXBean THREADS = (ThreadMXBean) Proxy.newProxyInstance(
        Redirects.class.getClassLoader(), new Class<?>[] {com.sun.management.ThreadMXBean.class},
        new ThreadClock());
    private static final ThreadLocal<Random> GENERATOR = new InheritableThreadLocal<>();

    static void seed(long seed) { GENERATOR.set(new Random(seed)); }

    public static long currentTimeMillis() { return EPOCH + Search.nanoseconds() / 1000000; }
    public static long nanoTime() { return Search.nanoseconds(); }
    public static ThreadMXBean getThreadMXBean() { return THREADS; }

    public static double random() {
        Random generator = GENERATOR.get();
        return generator != null ? generator.nextDouble() : Math.random();
    }
}
