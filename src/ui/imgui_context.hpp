#pragma once

#include <memory>

#include <imgui.h>

#include <vergence/desktop_keys.hpp>
#include <vergence/pixels.hpp>
#include <vergence/time.hpp>

#include "ui/panel_mouse.hpp"

namespace vergence::detail {

/// An ImGui context that is current only while it is asked to be. All that differs between ImGui's versions is here.
class ImguiContext {
public:
    /// Puts back the context that was current before it.
    class Current {
    public:
        explicit Current(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current() { ImGui::SetCurrentContext(before_); }

    private:
        ImGuiContext* before_ = ImGui::GetCurrentContext();
    };

    ImguiContext(Extent size, float text_size);

    [[nodiscard]] Current make_current() const { return Current(context_.get()); }

    /// White, with the glyphs in its alpha.
    Pixels bake_fonts() const;

    /// For the next `ImGui::NewFrame`.
    void feed(const PanelMouse& mouse, const DesktopKeys& keys, Seconds elapsed) const;

    /// Lets go of whatever is being dragged or typed in.
    void interrupt() const;

    bool typing() const;

private:
    struct Destroy {
        void operator()(ImGuiContext* context) const;
    };
    std::unique_ptr<ImGuiContext, Destroy> context_;
};

}  // namespace vergence::detail
