// Runs a compiled HyperHeuristic of HyFlex. docs/java.md describes it.
#include <algorithm>
#include <chrono>
#include <exception>
#include <filesystem>

#include "java/hyflex_search.hpp"
#include "java/jvm.hpp"
#include "journeyman/solver.hpp"

namespace {

using java::HyflexSearch;
using java::Object;

// While one lives, Search.java's methods act on it, on its own thread.
class ActiveSearch {
public:
    explicit ActiveSearch(HyflexSearch& search) : search_(search) { active = this; }
    ~ActiveSearch() { active = nullptr; }
    ActiveSearch(const ActiveSearch&) = delete;
    ActiveSearch& operator=(const ActiveSearch&) = delete;

    // A C++ exception waits here while a Stop unwinds the Java code.
    void rethrow() const {
        if (stop_) {
            std::rethrow_exception(stop_);
        }
    }

    template <auto function, class Result, class... Arguments>
    static Result native(JNIEnv* jni, jclass /*search*/, Arguments... arguments) {
        if (active == nullptr) [[unlikely]] {
            jni->ThrowNew(jni->FindClass("java/lang/IllegalStateException"),
                          "only the thread that runs `solve` may use the domain");
            return Result();
        }
        try {
            return (active->search_.*function)(arguments...);
        } catch (...) {
            active->stop_ = active->stop_ ? active->stop_ : std::current_exception();
            jni->ThrowNew(jni->FindClass("journeyman/Search$Stop"), "the search is over");
            return Result();
        }
    }

    // A hyper-heuristic's other threads get the wall clock.
    static jlong nanoseconds(JNIEnv* /*jni*/, jclass /*search*/) {
        static const auto origin = std::chrono::steady_clock::now();
        return active != nullptr
                   ? active->search_.nanoseconds()
                   : std::chrono::nanoseconds(std::chrono::steady_clock::now() - origin).count();
    }

private:
    static inline thread_local ActiveSearch* active = nullptr;

    HyflexSearch& search_;
    std::exception_ptr stop_;
};

void define_search() {
    using A = ActiveSearch;
    using S = HyflexSearch;
    java::define_natives("journeyman/Search",
                         {{"reserve", "(I)V", A::native<&S::reserve, void, jint>},
                          {"construct", "(I)D", A::native<&S::construct, jdouble, jint>},
                          {"apply", "(IIIIDD)D",
                           A::native<&S::apply, jdouble, jint, jint, jint, jint, jdouble, jdouble>},
                          {"copy", "(II)V", A::native<&S::copy, void, jint, jint>},
                          {"equal", "(II)Z", A::native<&S::equal, jboolean, jint, jint>},
                          {"identify", "(I)J", A::native<&S::identify, jlong, jint>},
                          {"milliseconds", "(I)I", A::native<&S::milliseconds, jint, jint>},
                          {"startClock", "()V", A::native<&S::start_clock, void>},
                          {"done", "()Z", A::native<&S::done, jboolean>},
                          {"nanoseconds", "()J", A::nanoseconds}});
}

Object load_solver(const jm::Settings& settings,
                   const std::vector<java::OfferedHeuristic>& heuristics) {
    if (!settings.has("classpath") || !settings.has("class")) {
        throw jm::BadInput(
            "the solver 'java' needs the settings `classpath` and `class`, as in --set "
            "classpath=mine.jar:hyflex.jar --set class=org.example.Mine");
    }
    [[maybe_unused]] static const bool defined = (define_search(), true);
    const auto column = [&](std::uint32_t jm_heuristic::* member) {
        std::vector<jint> numbers(heuristics.size());
        std::ranges::transform(heuristics, numbers.begin(),
                               [&](const auto& offered) { return offered.description.*member; });
        return Object::of(numbers);
    };
    return Object::create(
        "journeyman/Solver",
        "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[I[I)V",
        Object::of(settings.string("classpath")),
        Object::of(std::filesystem::current_path().string()), Object::of(settings.string("class")),
        Object::of(settings.string("arguments")), column(&jm_heuristic::kind),
        column(&jm_heuristic::uses));
}

class JavaExpert {
public:
    static jm::SolverAbout about() {
        return {{"java",
                 "A hyper-heuristic written for HyFlex, in Java",
                 {jm::parameter::string("classpath", "",
                                        "Its jars or folders and HyFlex's, separated by colons"),
                  jm::parameter::string("class", "", "The full name of the HyperHeuristic"),
                  jm::parameter::string(
                      "arguments", "", "Those of an unusual constructor, such as seed,time,0.5")}}};
    }

    explicit JavaExpert(const jm::SolverRequest& request)
        : heuristics_(java::offer_heuristics(request.brief)),
          solver_(load_solver(request.settings, heuristics_)) {}

    std::string inputs_hash() const { return solver_.text_of("hash"); }

    void run(jm::Search& search) const {
        HyflexSearch hyflex(search, heuristics_);
        const ActiveSearch active(hyflex);
        try {
            solver_.call<void>(solver_.method("run", "(JJ)V"), java::seed_of(search.seed()),
                               jlong{hyflex.time_limit()});
        } catch (const std::exception&) {
            active.rethrow();
            throw;
        }
        active.rethrow();
        // Loading the classes may have taken the whole budget.
        if (search.done()) {
            search.construct(0);
        }
    }

private:
    std::vector<java::OfferedHeuristic> heuristics_;
    Object solver_;
};

}  // namespace

JOURNEYMAN_EXPERT(JavaExpert)
