#pragma once

#include <bitset>
#include <string>

#include <d3d11.h>
#include <glm/vec2.hpp>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

/// Throws if a call failed.
void check(HRESULT result, const char* call);

/// A Win32 window with a Direct3D 11 device and swap chain, and what the user did in it since the last frame.
class Window {
public:
    /// Null is the default adapter. Throws if there is no window or device to be had.
    explicit Window(IDXGIAdapter* adapter);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Shows what was drawn, and takes new input. False once it is to close.
    bool next_frame();

    /// On standard error and in the title.
    void report(const std::string& message);

    /// A virtual-key code.
    bool pressed(unsigned char key) const { return pressed_[key]; }

    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
    ComPtr<ID3D11Texture2D> back_buffer;
    ComPtr<ID3D11RenderTargetView> color;
    ComPtr<ID3D11DepthStencilView> depth;
    glm::uvec2 size{0};  ///< Pixels.

    bool vsync = true;
    glm::vec2 drag{0.0F};  ///< How many pixels the cursor went with the left button held.

private:
    static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM word, LPARAM number);
    void fit_buffers();

    HWND window_ = nullptr;
    ComPtr<IDXGISwapChain> swap_chain_;
    std::bitset<256> pressed_;
    glm::vec2 cursor_{0.0F};
    bool is_closing_ = false;
    std::string message_;
};
