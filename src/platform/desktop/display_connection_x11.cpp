#include <array>
#include <atomic>
#include <vector>

#include "platform/desktop/display_connection.hpp"

// Last, for the sake of X11's macros.
#include <GLFW/glfw3.h>
#include <X11/Xlibint.h>

// From <GLFW/glfw3native.h>, which would need Xrandr's headers too.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" Display* glfwGetX11Display();
extern "C" Window glfwGetX11Window(GLFWwindow* window);
// NOLINTEND(readability-identifier-naming)

namespace vergence::detail {
namespace {

// Xlib's hooks take no data of the caller's, so what they need is global.
std::atomic<Display*> watched = nullptr;
std::atomic<bool> lost = false;
int watchers = 0;
XIOErrorHandler other_io_handler = nullptr;

int note_io_error(Display* display) {
    if (display != watched) return other_io_handler(display);
    lost = true;
    return 0;
}

/// Xlib has locked the display for an exit that will not come.
void go_on(Display* display, void* /*data*/) { XUnlockDisplay(display); }

/// GLFW handles all that is in Xlib's queue. So for as long as one of these lives, other windows' events are out of
/// it: both those that were there and those that arrive.
class OthersSetAside {
public:
    /// Events of the core protocol. Those of extensions name no window.
    static constexpr int first_type = KeyPress;
    static constexpr int last_type = ClientMessage;

    struct Owner {
        Window window;
        Atom input_method;  ///< The type of its messages, which carry the keys of the window that has the focus.
        bool has_focus;
        bool has_events = false;

        bool owns(const XEvent& event) const {
            const bool is_from_input_method = event.type == ClientMessage &&
                                              (event.xclient.format == 8 || event.xclient.message_type == input_method);
            return is_from_input_method ? has_focus : event.xany.window == window;
        }
    };

    static bool is_core(const XEvent& event) { return event.type >= first_type && event.type <= last_type; }

    OthersSetAside(Display* display, const Owner& owner) : display_(display), owner_(owner) {
        active = this;
        XLockDisplay(display_);
        for (int type = first_type; type <= last_type; ++type)
            decoders_[type] = XESetWireToEvent(display_, type, decode);
        for (XEvent event; XCheckIfEvent(display_, &event, is_anothers, nullptr) != False;) queued_.push_back(event);
        XUnlockDisplay(display_);
    }
    OthersSetAside(const OthersSetAside&) = delete;
    OthersSetAside& operator=(const OthersSetAside&) = delete;

    ~OthersSetAside() {
        XLockDisplay(display_);
        for (int type = first_type; type <= last_type; ++type) XESetWireToEvent(display_, type, decoders_[type]);
        queued_.insert(queued_.end(), arrived_.begin(), arrived_.end());
        for (std::size_t left = queued_.size(); left-- > 0;) XPutBackEvent(display_, &queued_[left]);
        XUnlockDisplay(display_);
        active = nullptr;
    }

private:
    static Bool is_anothers(Display* /*display*/, XEvent* event, XPointer /*data*/) {
        return is_core(*event) && !active->owner_.owns(*event) ? True : False;
    }

    /// Xlib queues an event only if this returns true.
    static Bool decode(Display* display, XEvent* event, xEvent* wire) {
        constexpr unsigned type_bits = 0x7F;
        if (active->decoders_[wire->u.u.type & type_bits](display, event, wire) == False) return False;
        if (is_anothers(display, event, nullptr) == False) return True;
        active->arrived_.push_back(*event);
        return False;
    }

    static inline OthersSetAside* active = nullptr;

    Display* display_;
    Owner owner_;
    std::array<decltype(&decode), last_type + 1> decoders_{};
    std::vector<XEvent> queued_;
    std::vector<XEvent> arrived_;
};

/// Reads what the server has sent, and takes nothing from the queue.
bool has_events(Display* display, OthersSetAside::Owner owner) {
    const auto note = [](Display* /*display*/, XEvent* event, XPointer data) -> Bool {
        auto& asking = *reinterpret_cast<OthersSetAside::Owner*>(data);
        asking.has_events |= OthersSetAside::is_core(*event) && asking.owns(*event);
        return False;
    };
    XEvent unused;
    XCheckIfEvent(display, &unused, note, reinterpret_cast<XPointer>(&owner));
    return owner.has_events;
}

}  // namespace

DisplayConnection::DisplayConnection() {
#ifdef GLFW_PLATFORM_X11
    if (glfwGetPlatform() != GLFW_PLATFORM_X11) return;
#endif
    display_ = glfwGetX11Display();
    if (watchers++ != 0 || lost) return;
    watched = glfwGetX11Display();
    other_io_handler = XSetIOErrorHandler(note_io_error);
    XSetIOErrorExitHandler(watched, go_on, nullptr);
}

DisplayConnection::~DisplayConnection() {
    if (display_ == nullptr || --watchers != 0 || lost) return;
    XSetIOErrorExitHandler(watched, nullptr, nullptr);
    if (const XIOErrorHandler later = XSetIOErrorHandler(other_io_handler); later != note_io_error)
        XSetIOErrorHandler(later);
}

bool DisplayConnection::is_lost() { return lost; }

void DisplayConnection::poll(GLFWwindow* window, bool has_focus) const {
    auto* display = static_cast<Display*>(display_);
    if (display == nullptr) {
        glfwPollEvents();
        return;
    }
    if (lost) return;
    const OthersSetAside::Owner owner{glfwGetX11Window(window), XInternAtom(display, "_XIM_PROTOCOL", False),
                                      has_focus};
    if (!has_events(display, owner) || lost) return;
    const OthersSetAside others(display, owner);
    glfwPollEvents();
}

}  // namespace vergence::detail
