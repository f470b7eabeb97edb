#include "module.hpp"

#include <vergence/log.hpp>
#include <vergence/version.hpp>

namespace vergence::python {
namespace {

void set_sink(const std::optional<Function<void(LogLevel, std::string)>>& sink) {
    static auto* const sinks = new Callbacks;
    LogSink converted;
    if (sink) {
        converted = [callback = sinks->hold(*sink)](LogLevel level, std::string_view message) {
            if (Py_IsInitialized() == 0) return;
            const WithGil held;
            callback.call(level, to_text(message));
        };
    }
    without_gil([&] { set_log_sink(std::move(converted)); });  // It waits for a sink that is running.
}

void bind_log(nb::module_& module) {
    ENUMERATION(module, LogLevel, "How much a message matters.", info, warning);
    module.def("set_log_sink", &set_sink, "sink"_a.none(),
               "Messages that are no call's result go to the sink. With None, warnings go to standard error.");
    module.def(
        "log", [](LogLevel level, const std::string& message) { without_gil([&] { log(level, message); }); }, "level"_a,
        "message"_a, "Sends a message of the program's own the same way.");
}

}  // namespace
}  // namespace vergence::python

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param, misc-use-anonymous-namespace)
    using namespace vergence::python;
    nb::set_leak_warnings(false);  // What a daemon thread holds at exit is no leak.
    import_numpy();
    import_value_types();
    module.def("version_string", [] { return VERGENCE_VERSION_STRING; }, "The library's version.");

    for (const auto bind :
         {bind_subscription, bind_log, bind_space, bind_input, bind_body, bind_graphics, bind_simulator,
          bind_transitions, bind_overlays, bind_frame, bind_interaction, bind_session, bind_menu})
        bind(module);
    add_repr(module.attr("Simulator"), {"last_script_frame"});
    add_repr(module.attr("SceneLayer"), {"options"});
    add_repr(module.attr("Transitions"), {"state", "progress"});
    add_repr(module.attr("Interaction"), {"options"});

    nb::module_::import_("atexit").attr("register")(nb::cpp_function([] {
        SessionObject::close_all();
        set_sink(std::nullopt);
    }));
}
