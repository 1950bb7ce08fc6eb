package journeyman;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/**
 * Makes a class call a subclass of Redirects in place of the library's static methods of the same
 * name and type. Only the constant pool changes (JVM specification, section 4.4).
 */
final class Redirector {
    private static final Set<String> LIBRARY = Set.of("java/lang/System", "java/lang/Math",
        "java/lang/management/ManagementFactory", "java/util/Calendar");
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
    // The length of an entry after its tag, by tag. That of a text follows the tag.
    private static final int[] LENGTHS = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int COUNT_OFFSET = 8;

    private final String target;
    private final Set<String> methods = new HashSet<>();

    Redirector(Class<? extends Redirects> redirects) {
        target = redirects.getName().replace('.', '/');
        for (Method method : redirects.getMethods()) {
            if (Modifier.isStatic(method.getModifiers())) {
                MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                methods.add(method.getName() + type.toMethodDescriptorString());
            }
        }
    }

    byte[] redirect(byte[] code) throws IOException {
        try {
            return rewrite(ByteBuffer.wrap(code));
        } catch (IndexOutOfBoundsException damage) {
            throw new IOException("it is no class file", damage);
        }
    }

    private byte[] rewrite(ByteBuffer code) throws IOException {
        int count = code.getChar(COUNT_OFFSET);
        int[] starts = new int[count];
        int end = COUNT_OFFSET + 2;
        for (int entry = 1; entry < count; ++entry) {
            int tag = code.get(end);
            starts[entry] = end;
            end += 1 + LENGTHS[tag] + (tag == UTF8 ? code.getChar(end + 1) : 0);
            entry += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        boolean changed = false;
        for (int start : starts) {
            if (start == 0 || code.get(start) != METHOD) {
                continue;
            }
            int owner = starts[code.getChar(start + 1)];
            int method = starts[code.getChar(start + 3)];
            if (LIBRARY.contains(text(code, starts[code.getChar(owner + 1)]))
                && methods.contains(text(code, starts[code.getChar(method + 1)])
                    + text(code, starts[code.getChar(method + 3)]))) {
                code.putChar(start + 1, (char) (count + 1));
                changed = true;
            }
        }
        if (!changed) {
            return code.array();
        }
        code.putChar(COUNT_OFFSET, (char) (count + 2));
        ByteArrayOutputStream longer = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(longer);
        output.write(code.array(), 0, end);
        output.writeByte(UTF8);
        output.writeUTF(target);
        output.writeByte(CLASS);
        output.writeShort(count);
        output.write(code.array(), end, code.limit() - end);
        return longer.toByteArray();
    }

    private static String text(ByteBuffer code, int start) throws IOException {
        int length = code.limit() - start - 1;
        return new DataInputStream(new ByteArrayInputStream(code.array(), start + 1, length)).readUTF();
    }
}
