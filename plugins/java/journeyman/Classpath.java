package journeyman;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The jars and folders that a classpath names, and a hash of their code. */
final class Classpath {
    private static final int MOST_FILES = 100000;

    private final List<Path> entries = new ArrayList<>();
    private final MessageDigest digest = MessageDigest.getInstance("SHA-256");
    final String hash;

    /** Entries are separated by colons, and are relative to the folder, which is absolute. */
    Classpath(String list, String folder) throws IOException, NoSuchAlgorithmException {
        for (String entry : list.split(":")) {
            Path path = Path.of(folder).resolve(expandVariables(entry.strip()));
            if (path.endsWith("*")) {
                addJarsOf(path.getParent());
            } else if (!entry.isBlank()) {
                add(path);
            }
        }
        hash = new BigInteger(1, digest.digest()).toString(16);
    }

    URL[] urls() throws IOException {
        URL[] urls = new URL[entries.size()];
        for (int i = 0; i < urls.length; ++i) {
            urls[i] = entries.get(i).toUri().toURL();
        }
        return urls;
    }

    private static String expandVariables(String entry) {
        int start = entry.indexOf("${");
        int end = entry.indexOf('}', start);
        if (start < 0 || end < 0) {
            return entry;
        }
        String name = entry.substring(start + 2, end);
        String value = System.getenv(name);
        if (value == null || value.isEmpty()) {
            throw new BadInput("the environment variable " + name + " of the classpath is not set");
        }
        // As in a plan, a variable at the start is a folder as the user's shell sees it.
        if (start == 0 && !value.startsWith("/") && System.getenv("PWD") != null) {
            value = System.getenv("PWD") + "/" + value;
        }
        return entry.substring(0, start) + value + expandVariables(entry.substring(end + 1));
    }

    private void addJarsOf(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new BadInput("the classpath names " + folder + ", which is no folder");
        }
        TreeSet<Path> jars = new TreeSet<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, "*.{jar,JAR}")) {
            for (Path jar : listing) {
                jars.add(jar);
            }
        }
        for (Path jar : jars) {
            add(jar);
        }
    }

    private void add(Path named) throws IOException {
        if (!Files.exists(named)) {
            throw new BadInput("the classpath names " + named + ", which does not exist");
        }
        Path path = named.toRealPath();
        if (entries.contains(path)) {
            return;
        }
        entries.add(path);
        if (Files.isDirectory(path)) {
            hashClassFiles(path);
            return;
        }
        Manifest manifest = manifestOf(path);
        hashFile(path);
        String others = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
        for (String other : others == null ? new String[0] : others.strip().split("\\s+")) {
            // Java ignores those that are absent.
            Path sibling = path.resolveSibling(other.replace("%20", " "));
            if (!other.isEmpty() && Files.exists(sibling)) {
                add(sibling);
            }
        }
    }

    private static Manifest manifestOf(Path path) {
        String refusal = "the classpath names " + path + ", which is neither a jar nor a folder";
        if (!Files.isRegularFile(path)) {
            throw new BadInput(refusal);
        }
        try (JarFile jar = new JarFile(path.toFile())) {
            return jar.getManifest();
        } catch (IOException damage) {
            throw new BadInput(refusal + " (" + damage.getMessage() + ")");
        }
    }

    // Other files are left out, since the folder may well hold the results too.
    private void hashClassFiles(Path folder) throws IOException {
        TreeSet<Path> classes = new TreeSet<>();
        try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            Iterator<Path> files = walk.iterator();
            for (int count = 0; files.hasNext(); ++count) {
                if (count == MOST_FILES) {
                    throw new BadInput("the classpath names " + folder + ", which holds more than "
                        + MOST_FILES + " files");
                }
                Path file = files.next();
                if (file.toString().endsWith(".class") && Files.isRegularFile(file)) {
                    classes.add(file);
                }
            }
        }
        for (Path file : classes) {
            hashFile(file);
        }
    }

    private void hashFile(Path file) throws IOException {
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
}
