package journeyman;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads the user's classes with static fields of their own, and with some calls redirected. */
final class Loader extends URLClassLoader {
    private final Redirector redirector;

    Loader(Classpath classpath, Class<? extends Redirects> redirects) throws IOException {
        super(classpath.urls(), Loader.class.getClassLoader());
        redirector = new Redirector(redirects);
    }

    // Our classes in journeyman.hyflex are linked to the user's HyFlex, so each loader has its own.
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        if (!name.startsWith("journeyman.hyflex.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String file = name.replace('.', '/') + ".class";
        URL url = name.startsWith("journeyman.") ? getParent().getResource(file) : findResource(file);
        if (url == null) {
            throw new ClassNotFoundException(name);
        }
        try (InputStream input = url.openStream()) {
            byte[] code = redirector.redirect(input.readAllBytes());
            return defineClass(name, code, 0, code.length);
        } catch (IOException | ClassFormatError damage) {
            if (damage instanceof UnsupportedClassVersionError) {
                throw (UnsupportedClassVersionError) damage;
            }
            throw new BadInput(url + " is damaged: " + damage);
        }
    }
}
