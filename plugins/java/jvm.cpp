#include "java/jvm.hpp"

#include <pthread.h>

#include <stdexcept>

#include "java/start.hpp"
#include "journeyman/base.hpp"

namespace java {
namespace {

// Unlike a thread_local's destructor, that of a key does not run while the process exits.
pthread_key_t detaching_key() {
    pthread_key_t key{};
    pthread_key_create(&key, [](void* vm) { static_cast<JavaVM*>(vm)->DetachCurrentThread(); });
    return key;
}

JNIEnv* attach() {
    JavaVM& vm = virtual_machine();
    void* jni = nullptr;
    if (vm.GetEnv(&jni, jni_version) != JNI_OK) {
        if (vm.AttachCurrentThreadAsDaemon(&jni, nullptr) != JNI_OK) {
            throw std::runtime_error("a thread cannot join the JVM");
        }
        static const pthread_key_t key = detaching_key();
        pthread_setspecific(key, &vm);
    }
    return static_cast<JNIEnv*>(jni);
}

// Frees the local references that are made while it lives. Our threads never return to Java, which
// would.
class LocalFrame {
public:
    explicit LocalFrame(JNIEnv& jni) : jni_(jni) { jni.PushLocalFrame(8); }
    ~LocalFrame() { jni_.PopLocalFrame(nullptr); }
    LocalFrame(const LocalFrame&) = delete;
    LocalFrame& operator=(const LocalFrame&) = delete;

private:
    JNIEnv& jni_;
};

// A static method of Bridge.java. Its own failure cannot be described by Java.
class Helper {
public:
    Helper(JNIEnv& jni, const char* name, const char* type)
        : jni_(jni), bridge_(jni.FindClass("journeyman/Bridge")) {
        require_success();
        method_ = jni.GetStaticMethodID(bridge_, name, type);
        require_success();
    }

    jobject object(jobject argument) const {
        jobject result = jni_.CallStaticObjectMethod(bridge_, method_, argument);
        require_success();
        return result;
    }
    bool holds(jobject argument) const {
        const bool result = jni_.CallStaticBooleanMethod(bridge_, method_, argument) != 0;
        require_success();
        return result;
    }

private:
    void require_success() const {
        if (jni_.ExceptionCheck() != 0) {
            jni_.ExceptionDescribe();
            throw std::runtime_error("the JVM is out of memory, or cannot load bridge.jar");
        }
    }

    JNIEnv& jni_;
    jclass bridge_;
    jmethodID method_ = nullptr;
};

std::string utf8_of(JNIEnv& jni, jobject text) {
    const LocalFrame frame(jni);
    const auto bytes =
        static_cast<jbyteArray>(Helper(jni, "bytes", "(Ljava/lang/String;)[B").object(text));
    std::string copy(jni.GetArrayLength(bytes), '\0');
    jni.GetByteArrayRegion(bytes, 0, static_cast<jsize>(copy.size()),
                           reinterpret_cast<jbyte*>(copy.data()));
    return copy;
}

}  // namespace

JNIEnv& env() {
    thread_local JNIEnv* const jni = attach();
    return *jni;
}

void check(JNIEnv& jni) {
    if (jni.ExceptionCheck() == 0) [[likely]] {
        return;
    }
    const LocalFrame frame(jni);
    jthrowable thrown = jni.ExceptionOccurred();
    jni.ExceptionClear();
    const std::string cause = utf8_of(
        jni, Helper(jni, "describe", "(Ljava/lang/Throwable;)Ljava/lang/String;").object(thrown));
    if (Helper(jni, "isBadInput", "(Ljava/lang/Throwable;)Z").holds(thrown)) {
        throw jm::BadInput(cause);
    }
    throw std::runtime_error(cause);
}

void define_natives(const char* class_name, std::initializer_list<Native> natives) {
    const Object owner = Object::class_named(class_name);
    for (const Native& native : natives) {
        const JNINativeMethod method{const_cast<char*>(native.name), const_cast<char*>(native.type),
                                     native.function};
        env().RegisterNatives(static_cast<jclass>(owner.get()), &method, 1);
        check(env());
    }
}

Object::Object(jobject local) {
    JNIEnv& jni = env();
    check(jni);
    reference_.reset(jni.NewGlobalRef(local));
    jni.DeleteLocalRef(local);
}

Object Object::of(std::string_view text) {
    JNIEnv& jni = env();
    const auto length = static_cast<jsize>(text.size());
    const Object bytes(jni.NewByteArray(length));
    jni.SetByteArrayRegion(static_cast<jbyteArray>(bytes.get()), 0, length,
                           reinterpret_cast<const jbyte*>(text.data()));
    const LocalFrame frame(jni);
    return Object(Helper(jni, "text", "([B)Ljava/lang/String;").object(bytes.get()));
}

Object Object::of(const std::vector<jint>& numbers) {
    const auto length = static_cast<jsize>(numbers.size());
    Object array(env().NewIntArray(length));
    env().SetIntArrayRegion(static_cast<jintArray>(array.get()), 0, length, numbers.data());
    return array;
}

Object Object::class_named(const char* name) { return Object(env().FindClass(name)); }

std::string Object::text() const { return utf8_of(env(), get()); }

std::vector<jint> Object::numbers() const {
    const auto array = static_cast<jintArray>(get());
    std::vector<jint> copy(env().GetArrayLength(array));
    env().GetIntArrayRegion(array, 0, static_cast<jsize>(copy.size()), copy.data());
    return copy;
}

jmethodID Object::method(const char* name, const char* type) const {
    const Object its_class(env().GetObjectClass(get()));
    jmethodID found = env().GetMethodID(static_cast<jclass>(its_class.get()), name, type);
    check(env());
    return found;
}

}  // namespace java
