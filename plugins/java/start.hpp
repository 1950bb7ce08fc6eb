#pragma once

#include <jni.h>

namespace java {

inline constexpr jint jni_version = JNI_VERSION_10;

// The process's JVM, which is started on first use from JAVA_HOME, or else from the `java` on the
// PATH. Throws jm::BadInput if there is none.
JavaVM& virtual_machine();

}  // namespace java
