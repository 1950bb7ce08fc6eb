// Calls into Java from any thread. A Java exception arrives as jm::BadInput where it is the user's
// mistake, such as a missing class, and otherwise as std::runtime_error.
#pragma once

#include <jni.h>

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace java {

// The calling thread's, which stays attached until it ends. The first call starts the JVM.
JNIEnv& env();

// Throws the pending exception, if there is one.
void check(JNIEnv& jni);

// Some constructors take an int, and HyFlex takes -1 for no seed.
inline jlong seed_of(std::uint64_t seed) { return static_cast<jlong>(seed >> 33); }

struct Native {
    template <class Function>
    Native(const char* its_name, const char* its_type, Function* its_function)
        : name(its_name), type(its_type), function(reinterpret_cast<void*>(its_function)) {}

    const char* name;
    const char* type;
    void* function;
};
void define_natives(const char* class_name, std::initializer_list<Native> natives);

// Keeps a Java object alive, for any thread.
class Object {
public:
    // Takes over a local reference.
    explicit Object(jobject local);

    static Object of(std::string_view text);
    static Object of(const std::vector<jint>& numbers);
    static Object class_named(const char* name);
    template <class... Arguments>
    static Object create(const char* class_name, const char* type, const Arguments&... arguments) {
        const Object created = class_named(class_name);
        const auto its_class = static_cast<jclass>(created.get());
        JNIEnv& jni = env();
        jmethodID constructor = jni.GetMethodID(its_class, "<init>", type);
        check(jni);
        return Object(jni.NewObject(its_class, constructor, raw(arguments)...));
    }

    jobject get() const { return reference_.get(); }
    std::string text() const;
    std::vector<jint> numbers() const;

    jmethodID method(const char* name, const char* type) const;

    // The result is void, bool, double or Object.
    template <class Result, class... Arguments>
    Result call(jmethodID called, const Arguments&... arguments) const {
        JNIEnv& jni = env();
        if constexpr (std::is_same_v<Result, Object>) {
            return Object(jni.CallObjectMethod(get(), called, raw(arguments)...));
        } else if constexpr (std::is_void_v<Result>) {
            jni.CallVoidMethod(get(), called, raw(arguments)...);
            check(jni);
        } else {
            const auto result = std::is_same_v<Result, bool>
                                    ? jni.CallBooleanMethod(get(), called, raw(arguments)...)
                                    : jni.CallDoubleMethod(get(), called, raw(arguments)...);
            check(jni);
            return static_cast<Result>(result);
        }
    }
    // Of a method that takes nothing and returns a String.
    std::string text_of(const char* name) const {
        return call<Object>(method(name, "()Ljava/lang/String;")).text();
    }

private:
    struct Release {
        void operator()(jobject reference) const { env().DeleteGlobalRef(reference); }
    };

    static jobject raw(const Object& object) { return object.get(); }
    template <class Number>
    static Number raw(Number number) {
        return number;
    }

    std::unique_ptr<std::remove_pointer_t<jobject>, Release> reference_;
};

}  // namespace java
