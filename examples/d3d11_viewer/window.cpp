#include "window.hpp"

#include <iostream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <glm/common.hpp>

void check(HRESULT result, const char* call) {
    if (SUCCEEDED(result)) return;
    std::ostringstream message;
    message << call << " failed with 0x" << std::hex << result;
    throw std::runtime_error(message.str());
}

Window::Window(IDXGIAdapter* adapter) {
    const WNDCLASSW kind{.lpfnWndProc = receive,
                         .hInstance = GetModuleHandleW(nullptr),
                         .hCursor = LoadCursor(nullptr, IDC_ARROW),
                         .lpszClassName = L"Bar chart"};
    RegisterClassW(&kind);
    window_ = CreateWindowW(kind.lpszClassName, L"Bar chart", WS_OVERLAPPEDWINDOW | WS_VISIBLE, CW_USEDEFAULT,
                            CW_USEDEFAULT, 960, 640, nullptr, nullptr, kind.hInstance, nullptr);
    if (window_ == nullptr) throw std::runtime_error("Cannot open a window");
    SetWindowLongPtrW(window_, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(this));

    const DXGI_SWAP_CHAIN_DESC chain{.BufferDesc = {.Format = DXGI_FORMAT_R8G8B8A8_UNORM},
                                     .SampleDesc = {1, 0},
                                     .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                     .BufferCount = 2,
                                     .OutputWindow = window_,
                                     .Windowed = TRUE,
                                     .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    check(D3D11CreateDeviceAndSwapChain(
              adapter, adapter != nullptr ? D3D_DRIVER_TYPE_UNKNOWN : D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, &level, 1,
              D3D11_SDK_VERSION, &chain, &swap_chain_, &device, nullptr, &context),
          "D3D11CreateDeviceAndSwapChain");
}

Window::~Window() {
    SetWindowLongPtrW(window_, GWLP_USERDATA, 0);
    DestroyWindow(window_);
}

LRESULT Window::receive(HWND window, UINT message, WPARAM word, LPARAM number) {
    auto* const self = reinterpret_cast<Window*>(GetWindowLongPtrW(window, GWLP_USERDATA));
    if (self == nullptr) return DefWindowProcW(window, message, word, number);
    switch (message) {
    case WM_CLOSE: self->is_closing_ = true; return 0;
    case WM_KEYDOWN: self->pressed_.set(word % 256); return 0;
    case WM_MOUSEMOVE: {
        const glm::vec2 now(static_cast<short>(LOWORD(number)), static_cast<short>(HIWORD(number)));
        const glm::vec2 before = std::exchange(self->cursor_, now);
        if ((word & MK_LBUTTON) != 0) self->drag += now - before;
        return 0;
    }
    default: return DefWindowProcW(window, message, word, number);
    }
}

void Window::fit_buffers() {
    RECT client{};
    GetClientRect(window_, &client);
    const glm::uvec2 wanted = glm::max(glm::uvec2(client.right, client.bottom), 1U);
    if (std::exchange(size, wanted) == wanted) return;

    context->ClearState();
    color.Reset();
    back_buffer.Reset();
    check(swap_chain_->ResizeBuffers(0, size.x, size.y, DXGI_FORMAT_UNKNOWN, 0), "ResizeBuffers");
    check(swap_chain_->GetBuffer(0, IID_PPV_ARGS(&back_buffer)), "GetBuffer");
    const D3D11_RENDER_TARGET_VIEW_DESC srgb{DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, D3D11_RTV_DIMENSION_TEXTURE2D};
    check(device->CreateRenderTargetView(back_buffer.Get(), &srgb, &color), "CreateRenderTargetView");

    const D3D11_TEXTURE2D_DESC description{
        size.x, size.y, 1, 1, DXGI_FORMAT_D32_FLOAT, {1, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_DEPTH_STENCIL};
    ComPtr<ID3D11Texture2D> texture;
    check(device->CreateTexture2D(&description, nullptr, &texture), "CreateTexture2D");
    check(device->CreateDepthStencilView(texture.Get(), nullptr, depth.ReleaseAndGetAddressOf()),
          "CreateDepthStencilView");
}

bool Window::next_frame() {
    if (back_buffer) check(swap_chain_->Present(vsync ? 1 : 0, 0), "Present");
    pressed_.reset();
    drag = {};
    for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != FALSE;) DispatchMessageW(&message);
    fit_buffers();
    return !is_closing_ && !pressed(VK_ESCAPE);
}

void Window::report(const std::string& message) {
    if (std::exchange(message_, message) == message) return;
    std::cerr << message << '\n';
    std::wstring wide(message.size(), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, message.data(), static_cast<int>(message.size()), wide.data(),
                        static_cast<int>(wide.size()));
    SetWindowTextW(window_, (L"Bar chart | " + wide).c_str());
}
