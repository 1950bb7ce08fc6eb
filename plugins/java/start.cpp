#include "java/start.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <chrono>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "journeyman/base.hpp"

namespace java {
namespace {

namespace fs = std::filesystem;

constexpr int fault_status = 3;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// Sets an environment variable for as long as it lives.
class TemporaryVariable {
public:
    TemporaryVariable(const char* name, const char* value) : name_(name) {
        if (const char* earlier = std::getenv(name)) {
            earlier_ = earlier;
        }
        setenv(name, value, 1);
    }
    ~TemporaryVariable() { earlier_ ? setenv(name_, earlier_->c_str(), 1) : unsetenv(name_); }
    TemporaryVariable(const TemporaryVariable&) = delete;
    TemporaryVariable& operator=(const TemporaryVariable&) = delete;

private:
    const char* name_;
    std::optional<std::string> earlier_;
};

fs::path library_under(const fs::path& home, const std::string& source) {
    const fs::path library = home / "lib/server/libjvm.so";
    if (std::error_code unknown; !fs::exists(library, unknown)) {
        throw jm::BadInput("found no JVM: " + source + " leads to " + library.string() +
                           ", which does not exist; set JAVA_HOME to Java 11 or later");
    }
    return library;
}

fs::path find_library() {
    if (const std::string home = variable("JAVA_HOME"); !home.empty()) {
        return library_under(home, "JAVA_HOME");
    }
    for (const std::string& folder : jm::split(variable("PATH"), ':')) {
        std::error_code absent;
        const fs::path program = fs::canonical(fs::path(folder) / "java", absent);
        if (!absent && !folder.empty() && fs::is_regular_file(program, absent)) {
            return library_under(program.parent_path().parent_path(), "the `java` on the PATH");
        }
    }
    throw jm::BadInput(
        "found no JVM: install Java 11 or later, and set JAVA_HOME or put `java` on the PATH");
}

fs::path bridge_jar() {
    Dl_info plugin{};
    dladdr(reinterpret_cast<void*>(&bridge_jar), &plugin);
    const fs::path jar = fs::canonical(plugin.dli_fname).parent_path().parent_path() / "bridge.jar";
    if (!fs::exists(jar)) {
        throw std::runtime_error(jar.string() + " is missing from the installation");
    }
    return jar;
}

[[noreturn]] void on_abort() {
    std::fputs("journeyman: the JVM gave up; see its message, and JAVA_TOOL_OPTIONS\n", stderr);
    _exit(fault_status);
}

// For the exits that no class loader can redirect, such as Runtime.halt.
[[noreturn]] void on_java_exit(jint status) {
    std::fprintf(stderr, "journeyman: Java ended the process with status %d\n", status);
    _exit(fault_status);
}

jint create(decltype(&JNI_CreateJavaVM) create_vm, const std::string& jar, JavaVM*& vm) {
    std::vector<std::string> words{"-Djava.class.path=" + jar,
                                   "-Xrs",    // Interrupts stay the host's.
                                   "-Xss8m",  // Less would shorten the stacks of our own threads.
                                   "-XX:-UsePerfData",
                                   "-XX:+DisplayVMOutputToStderr",
                                   "-Xlog:disable",
                                   "-Xlog:all=warning:stderr"};
    // A run is to keep to its cores. Two collectors cannot be chosen.
    if (variable("JAVA_TOOL_OPTIONS").find("GC") == std::string::npos) {
        words.emplace_back("-XX:+UseSerialGC");
    }
    std::string abort_hook = "abort";
    std::string exit_hook = "exit";
    std::vector<JavaVMOption> options{{abort_hook.data(), reinterpret_cast<void*>(&on_abort)},
                                      {exit_hook.data(), reinterpret_cast<void*>(&on_java_exit)}};
    options.reserve(options.size() + words.size());
    for (std::string& word : words) {
        options.push_back({word.data(), nullptr});
    }
    JavaVMInitArgs arguments{jni_version, static_cast<jint>(options.size()), options.data(), 0};

    // The JVM takes the environment's locale, for the whole process, and in an ASCII one it cannot
    // open every file. It would also take SIGUSR2, which is one of the host's interrupts.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    const TemporaryVariable neutral_locale("LC_ALL", "C.UTF-8");
    const TemporaryVariable other_signal("_JAVA_SR_SIGNUM", "60");
    void* env = nullptr;
    const jint status = create_vm(&vm, &env, &arguments);
    std::setlocale(LC_ALL, locale.c_str());
    if (status == JNI_OK) {
        vm->DetachCurrentThread();
    }
    return status;
}

JavaVM* start() {
    const fs::path path = find_library();
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (library == nullptr) {
        throw jm::BadInput(std::string("cannot load the JVM: ") + dlerror());
    }
    const auto create_vm =
        reinterpret_cast<decltype(&JNI_CreateJavaVM)>(dlsym(library, "JNI_CreateJavaVM"));
    const auto existing =
        reinterpret_cast<decltype(&JNI_GetCreatedJavaVMs)>(dlsym(library, "JNI_GetCreatedJavaVMs"));
    if (create_vm == nullptr || existing == nullptr) {
        throw jm::BadInput(path.string() + " is no JVM");
    }
    // The other plugin may have started it, or be about to.
    constexpr int tries = 200;
    const std::string jar = bridge_jar();
    jint status = JNI_EEXIST;
    for (int attempt = 0; attempt < tries && status == JNI_EEXIST; ++attempt) {
        JavaVM* vm = nullptr;
        if (jsize count = 0; existing(&vm, 1, &count) == JNI_OK && count == 1) {
            return vm;
        }
        // JNI's documentation advises against a process's first thread.
        std::thread([&] { status = create(create_vm, jar, vm); }).join();
        if (status == JNI_OK) {
            return vm;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    throw jm::BadInput("the JVM " + path.string() + " does not start (JNI error " +
                       std::to_string(status) +
                       "); it must be Java 11 or later, and accept JAVA_TOOL_OPTIONS");
}

}  // namespace

JavaVM& virtual_machine() {
    static JavaVM* const vm = start();
    return *vm;
}

}  // namespace java
