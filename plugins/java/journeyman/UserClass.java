package journeyman;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A class that the user has named, and the way to call its constructor. */
final class UserClass {
    final Classpath classpath;
    private final String name;
    private final String base;
    private final String[] given;

    /** `arguments` are separated by commas. Where there are none, the constructor is a usual one. */
    UserClass(String list, String folder, String name, String arguments, String base)
            throws IOException, NoSuchAlgorithmException {
        classpath = new Classpath(list, folder);
        this.name = name.strip().replaceAll("\\.(class|java)$", "").replace('/', '.');
        this.base = base;
        given = arguments.isBlank() ? null : arguments.strip().split("\\s*,\\s*", -1);
    }

    /** A constructor with its arguments. */
    static final class Call {
        private final Constructor<?> constructor;
        private final Object[] arguments;

        Call(Constructor<?> constructor, Object[] arguments) {
            this.constructor = constructor;
            this.arguments = arguments;
        }

        boolean hasArguments() { return arguments.length > 0; }

        Object make() throws ReflectiveOperationException {
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        }
    }

    /** An argument may be one of the keys of `values`: seed, time or heuristics. */
    Call find(Loader loader, Map<String, Long> values) throws ClassNotFoundException {
        Class<?> type = loader.loadClass(name);
        if (!loader.loadClass("AbstractClasses." + base).isAssignableFrom(type)) {
            throw new BadInput("the class " + name + " is no " + base);
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new BadInput("the class " + name + " is abstract");
        }
        List<String> offered = new ArrayList<>();
        List<Call> fitting = new ArrayList<>();
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            offered.add(signature(types));
            Object[] arguments = convert(given != null ? given : usual(types, values), types, values);
            if (arguments != null) {
                fitting.add(new Call(constructor, arguments));
            }
        }
        if (fitting.isEmpty() || (given != null && fitting.size() > 1)) {
            offered.sort(null);
            throw new BadInput((given == null ? "set `arguments` for a constructor"
                : "`arguments` must fit exactly one constructor") + " of " + name + ": "
                + String.join(" or ", offered));
        }
        // One that takes a seed, and as little else as may be.
        Call best = fitting.get(0);
        for (Call call : fitting) {
            if (!best.hasArguments() || (call.hasArguments() && call.arguments.length < best.arguments.length)) {
                best = call;
            }
        }
        return best;
    }

    private static String signature(Class<?>[] types) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : types) {
            names.add(type.isEnum() ? "enum" : type.getSimpleName());
        }
        return "(" + String.join(", ", names) + ")";
    }

    // The conventions of HyFlex, of TS-ILS and of AdapHH. Null for any other constructor.
    private static String[] usual(Class<?>[] types, Map<String, Long> values) {
        boolean timed = values.containsKey("time");
        switch (signature(types)) {
            case "()":
                return new String[0];
            case "(long)":
                return new String[] {"seed"};
            case "(long, long)":
                return timed ? new String[] {"seed", "time"} : null;
            case "(long, int, long, String, enum, enum)":
                Object[] selections = types[4].getEnumConstants();
                Object[] acceptances = types[5].getEnumConstants();
                return timed && selections.length == 1 && acceptances.length == 1
                    ? new String[] {"seed", "heuristics", "time", "run",
                        ((Enum<?>) selections[0]).name(), ((Enum<?>) acceptances[0]).name()}
                    : null;
            default:
                return null;
        }
    }

    // Null if the words do not fit the types.
    private static Object[] convert(String[] words, Class<?>[] types, Map<String, Long> values) {
        if (words == null || words.length != types.length) {
            return null;
        }
        Object[] arguments = new Object[words.length];
        try {
            for (int i = 0; i < words.length; ++i) {
                boolean named = types[i].isPrimitive() && values.containsKey(words[i]);
                arguments[i] = parse(named ? values.get(words[i]).toString() : words[i], types[i]);
            }
        } catch (NumberFormatException misfit) {
            return null;
        }
        return Arrays.asList(arguments).contains(null) ? null : arguments;
    }

    private static Object parse(String word, Class<?> type) {
        switch (type.getName()) {
            case "long":
                return Long.valueOf(word);
            case "int":
                return Integer.valueOf(word);
            case "double":
                return Double.valueOf(word);
            case "float":
                return Float.valueOf(word);
            case "boolean":
                return word.matches("(?i)true|false") ? Boolean.valueOf(word) : null;
            case "java.lang.String":
                return word;
            default:
                for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
                    if (((Enum<?>) constant).name().equalsIgnoreCase(word)) {
                        return constant;
                    }
                }
                return null;
        }
    }
}
