#ifndef VERGENCE_VERGENCE_H
#define VERGENCE_VERGENCE_H

/**
 * @file
 * Vergence's C API, in the library vergence_c. Each call does what the C++ one of the same name does.
 *
 * - A call gives `VG_OK`, `VG_ABSENT`, or an error, which is negative and which `vg_error_message` explains. A null
 *   pointer, a closed handle, a handle of another kind and a value that is not in its enumeration are errors.
 * - A struct whose first member is `size` must have that set, whether it is read or written: start it as
 *   `vg_view view = {sizeof view};`. Later releases only add members at the end.
 * - Zero is the default of each member, except in the structs that have a `vg_default_...` function.
 * - Text is UTF-8. Lengths are metres, angles radians and times nanoseconds. +Y is up and -Z forward.
 * - Use a session, and what was made from it, from one thread at a time, unless a call says otherwise.
 */

#include <stddef.h>
#include <stdint.h>

#ifndef VG_API
#define VG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

typedef int32_t vg_result;
enum {
    VG_OK = 0,
    VG_ABSENT = 1, /**< No failure, but there is no such thing now. The output is left as it was. */
    VG_ERROR_NO_RUNTIME = -1,
    VG_ERROR_NO_HEADSET = -2,
    VG_ERROR_RUNTIME_TOO_OLD = -3,
    VG_ERROR_WRONG_GPU = -4,
    VG_ERROR_MISSING_INTERFACE = -5,
    VG_ERROR_RUNTIME_LOST = -6,
    VG_ERROR_RUNTIME_FAILED = -7,
    VG_ERROR_GRAPHICS_FAILED = -8,
    VG_ERROR_INVALID_ARGUMENT = -9,
    VG_ERROR_CALL_ORDER = -10,
    VG_ERROR_LOAD_FAILED = -11,
    VG_ERROR_BAD_FILE = -12,
    VG_ERROR_INTERNAL = -100 /**< Such as a lack of memory. */
};

/** Of this thread's latest error. It is good until the next. */
VG_API const char* vg_error_message(void);
VG_API const char* vg_version(void);

/** With no sink, warnings go to standard error. */
typedef void (*vg_log_sink)(void* user, int32_t is_warning, const char* message);
VG_API vg_result vg_set_log_sink(vg_log_sink sink, void* user);

/* ---- Handles and values ---- */

typedef struct vg_graphics_t* vg_graphics;
typedef struct vg_texture_t* vg_texture;
typedef struct vg_simulator_t* vg_simulator;
typedef struct vg_session_t* vg_session;
typedef struct vg_frame_t* vg_frame;
typedef struct vg_overlay_t* vg_overlay;
typedef struct vg_progress_t* vg_progress;
typedef struct vg_interaction_t* vg_interaction;
typedef struct vg_clutch_t* vg_clutch;
typedef struct vg_menu_t* vg_menu;

typedef int32_t vg_bool;
typedef int64_t vg_nanoseconds;

/* clang-format off */
typedef struct vg_vec2 { float x, y; } vg_vec2;
typedef struct vg_vec3 { float x, y, z; } vg_vec3;
typedef struct vg_quat { float x, y, z, w; } vg_quat;
typedef struct vg_pose { vg_vec3 position; vg_quat orientation; } vg_pose;
typedef struct vg_ray { vg_vec3 origin, direction; } vg_ray;
typedef struct vg_extent { uint32_t width, height; } vg_extent;
typedef struct vg_frustum { float left, right, bottom, top; } vg_frustum; /**< Tangents. */
/* clang-format on */

/** A hand or an eye. */
typedef int32_t vg_side;
enum { VG_SIDE_LEFT, VG_SIDE_RIGHT };

typedef int32_t vg_role;
enum {
    VG_ROLE_NONE,
    VG_ROLE_HEAD,
    VG_ROLE_LEFT_HAND,
    VG_ROLE_RIGHT_HAND,
    VG_ROLE_HANDHELD_OBJECT,
    VG_ROLE_LEFT_FOOT,
    VG_ROLE_RIGHT_FOOT,
    VG_ROLE_LEFT_SHOULDER,
    VG_ROLE_RIGHT_SHOULDER,
    VG_ROLE_LEFT_ELBOW,
    VG_ROLE_RIGHT_ELBOW,
    VG_ROLE_LEFT_KNEE,
    VG_ROLE_RIGHT_KNEE,
    VG_ROLE_WAIST,
    VG_ROLE_CHEST,
    VG_ROLE_CAMERA,
    VG_ROLE_KEYBOARD,
    VG_ROLE_LEFT_WRIST,
    VG_ROLE_RIGHT_WRIST,
    VG_ROLE_LEFT_ANKLE,
    VG_ROLE_RIGHT_ANKLE
};

typedef int32_t vg_control;
enum {
    VG_CONTROL_TRIGGER,
    VG_CONTROL_GRIP,
    VG_CONTROL_PAD,
    VG_CONTROL_PAD2,
    VG_CONTROL_DPAD_UP,
    VG_CONTROL_DPAD_RIGHT,
    VG_CONTROL_DPAD_DOWN,
    VG_CONTROL_DPAD_LEFT,
    VG_CONTROL_BUTTON_ONE,
    VG_CONTROL_BUTTON_TWO,
    VG_CONTROL_START_MENU
};

typedef int32_t vg_stage;
enum { VG_STAGE_TOUCH, VG_STAGE_HAIRLINE, VG_STAGE_PRESS, VG_STAGE_CLICK };

/** `vg_session_alias` gives further ones, up to 63. */
typedef int32_t vg_alias;
enum { VG_ALIAS_POINTER, VG_ALIAS_POINTER_SET, VG_ALIAS_GRAB, VG_ALIAS_USE, VG_ALIAS_UI_CLICK, VG_ALIAS_MENU };

typedef int32_t vg_runtime;
enum { VG_RUNTIME_AUTOMATIC, VG_RUNTIME_OPENXR, VG_RUNTIME_OPENVR, VG_RUNTIME_SIMULATOR };

typedef int32_t vg_clip_space;
enum { VG_CLIP_SPACE_VULKAN, VG_CLIP_SPACE_OPENGL, VG_CLIP_SPACE_DIRECT3D };

typedef int32_t vg_pixel_layout;
enum { VG_PIXELS_RGBA, VG_PIXELS_BGRA, VG_PIXELS_RGB, VG_PIXELS_BGR, VG_PIXELS_GREY };

/** A picture in the program's memory: 8-bit sRGB. It is read before the call returns. */
typedef struct vg_pixels {
    uint32_t size;
    vg_pixel_layout layout;
    const void* data; /**< The top row. */
    vg_extent extent;
    int64_t stride; /**< Bytes from a row to the one below it. 0 means no padding. */
} vg_pixels;

/* ---- Graphics. An API that the library was built without gives `VG_ERROR_MISSING_INTERFACE`. ---- */

/** A session or a texture that uses it keeps it alive. */
VG_API vg_result vg_graphics_destroy(vg_graphics graphics);
VG_API vg_result vg_texture_destroy(vg_texture texture);

/** The context that is current. It must be current whenever the session or a frame is used. */
VG_API vg_result vg_opengl_current_context(vg_clip_space clip_space, vg_graphics* graphics);
/** Only OpenGL ES 3.0 needs the texture's size. */
VG_API vg_result vg_opengl_wrap_texture(vg_graphics graphics, uint32_t name, vg_extent size, vg_texture* texture);
VG_API vg_result vg_opengl_wrap_framebuffer(vg_graphics graphics, uint32_t name, vg_extent size, vg_texture* texture);

typedef struct vg_vulkan_handles {
    uint32_t size;
    uint32_t queue_family;
    uint32_t queue_index;
    void* instance; /**< `VkInstance`, of Vulkan 1.1 or later. */
    void* gpu;      /**< `VkPhysicalDevice` */
    void* device;   /**< `VkDevice`, with timeline semaphores on if it has them. */
    /** Held whenever Vergence uses the queue. Leave both null if only one thread does. */
    void (*lock_queue)(void* user);
    void (*unlock_queue)(void* user);
    void* user;
} vg_vulkan_handles;

/** The extensions that VR needs: the instance's if `gpu` is null, and otherwise a device's. They last until this
 *  thread asks again. */
VG_API vg_result vg_vulkan_extensions(vg_runtime runtime, void* gpu, const char* const** names, uint32_t* count);
/** The headset's `VkPhysicalDevice`. */
VG_API vg_result vg_vulkan_gpu(vg_runtime runtime, void* instance, void** gpu);
VG_API vg_result vg_vulkan_adopt(const vg_vulkan_handles* handles, vg_graphics* graphics);
/** A device for a program that has none, or no renderer at all. `handles` may be null. */
VG_API vg_result vg_vulkan_create_device(vg_runtime runtime, vg_vulkan_handles* handles, vg_graphics* graphics);
/** A `VkImage`, its `VkFormat`, and the `VkImageLayout` that it is kept in. */
VG_API vg_result vg_vulkan_wrap(vg_graphics graphics, uint64_t image, int32_t format, vg_extent size, int32_t layout,
                                vg_texture* texture);

/** The `IDXGIAdapter1` to create the device on. Release it afterwards. */
VG_API vg_result vg_direct3d_headset_adapter(vg_runtime runtime, void** adapter);
VG_API vg_result vg_d3d11_adopt(void* device, vg_bool several_threads, vg_graphics* graphics);
VG_API vg_result vg_d3d11_wrap(vg_graphics graphics, void* texture_2d, vg_texture* texture);
/** A view's `ID3D11RenderTargetView` and `ID3D11DepthStencilView`, with no reference added. */
VG_API vg_result vg_d3d11_target(vg_frame frame, uint32_t view, void** color, void** depth);
VG_API vg_result vg_d3d12_adopt(void* device, void* queue, vg_graphics* graphics);
VG_API vg_result vg_d3d12_wrap(vg_graphics graphics, void* resource, int32_t state, vg_texture* texture);
/** The `ptr`s of a view's CPU descriptor handles. */
VG_API vg_result vg_d3d12_target(vg_frame frame, uint32_t view, size_t* color, size_t* depth);

/* ---- The simulator, for tests. `vergence run` gives a program one with no code. Any thread may use it. ---- */

typedef struct vg_simulator_options {
    uint32_t size;
    vg_bool real_time;   /**< Otherwise its clock steps. */
    const char* headset; /**< A built-in one's name, or a file. */
    const char* script;
    vg_extent eye_size;
} vg_simulator_options;

VG_API vg_result vg_simulator_create(const vg_simulator_options* options, vg_simulator* simulator);
VG_API vg_result vg_simulator_destroy(vg_simulator simulator);
VG_API vg_result vg_simulator_move(vg_simulator simulator, vg_role device, const vg_pose* pose);
VG_API vg_result vg_simulator_set_pressed(vg_simulator simulator, vg_role device, vg_control control, vg_bool pressed);
/** `VG_ABSENT` while its motor is still. */
VG_API vg_result vg_simulator_vibration(vg_simulator simulator, vg_role device, float* amplitude);
/** Left eye then right, as RGBA. `rgba` has room for 8 bytes for each pixel of `eye_size`. */
VG_API vg_result vg_simulator_screenshot(vg_simulator simulator, vg_extent eye_size, uint8_t* rgba);

/* ---- Sessions ---- */

typedef int32_t vg_space;
enum { VG_SPACE_STANDING, VG_SPACE_SEATED, VG_SPACE_LOCAL_FLOOR };

typedef int32_t vg_depth;
enum { VG_DEPTH_PROVIDED, VG_DEPTH_SUBMITTED, VG_DEPTH_NONE };

typedef struct vg_stereo_options {
    uint32_t size;
    uint32_t samples;       /**< 0 means 1. */
    float resolution_scale; /**< 0.5 to 2. 0 means 1. */
    float nearest;          /**< 0 means 5 cm. */
    float farthest;         /**< 0 means infinity. */
    vg_bool reversed_depth;
    vg_depth depth;
    vg_bool stencil;
    vg_bool array;      /**< One image with a layer for each eye. */
    vg_bool half_float; /**< Otherwise 8-bit sRGB. */
    vg_bool encoded;    /**< The shaders write sRGB-encoded colour, as raylib's do. */
    vg_bool symmetric;  /**< One centred frustum for both eyes. */
    vg_bool foveated;   /**< A frame then has four views. */
} vg_stereo_options;

typedef struct vg_session_options {
    uint32_t size;
    vg_runtime runtime;
    const char* name;
    vg_graphics graphics; /**< Null for poses and input alone. */
    vg_simulator simulator;
    const vg_stereo_options* stereo;
    vg_space space;
    vg_bool draw_hands;
    vg_bool overlay_only;
    vg_bool eye_gaze;
    vg_bool no_reconnect;        /**< The loop then ends when the runtime is lost. */
    vg_nanoseconds open_timeout; /**< 0 means a minute. */
} vg_session_options;

typedef struct vg_runtime_info {
    uint32_t size;
    vg_runtime kind;
    vg_bool connected;
    float refresh_hz; /**< 0 while it is not known. */
    vg_extent recommended_eye_size;
    uint32_t max_layers;
    vg_bool passthrough; /**< These two are what it can do. */
    vg_bool eye_gaze;
    char name[128];
    char version[64];
} vg_runtime_info;

/** Places the user's room in the program's world. Get it, change it and set it. */
typedef struct vg_rig {
    uint32_t size;
    vg_pose origin;
    float scale;
    float units_per_metre;
    vg_vec3 right; /**< These three are the world's axes. */
    vg_vec3 up;
    vg_vec3 forward;
} vg_rig;

/** `options` may be null. */
VG_API vg_result vg_session_open(const vg_session_options* options, vg_session* session);
VG_API vg_result vg_session_close(vg_session session);
VG_API vg_result vg_session_request_exit(vg_session session);
VG_API vg_result vg_session_info(vg_session session, vg_runtime_info* info);
VG_API vg_result vg_session_set_stereo(vg_session session, const vg_stereo_options* options);
VG_API vg_result vg_session_rig(vg_session session, vg_rig* rig);
VG_API vg_result vg_session_set_rig(vg_session session, const vg_rig* rig);
VG_API vg_result vg_session_set_space(vg_session session, vg_space space);
VG_API vg_result vg_session_recenter(vg_session session);
VG_API vg_result vg_session_set_passthrough(vg_session session, vg_bool on);
VG_API vg_result vg_session_request_refresh_rate(vg_session session, float hertz);
VG_API vg_result vg_session_start_recording(vg_session session, const char* file);
VG_API vg_result vg_session_stop_recording(vg_session session);

/* ---- Frames and views ---- */

typedef struct vg_frame_info {
    uint32_t size;
    uint32_t view_count; /**< 0, 2 or, foveated, 4. */
    uint64_t index;
    vg_nanoseconds display_time;
    vg_nanoseconds delta;
    uint64_t target_generation; /**< It changes when the views' images are new ones. */
    vg_bool focused;
} vg_frame_info;

/** In the graphics API's own terms: a `VkImage` with its `VkImageView`, or an OpenGL texture. Zero if there is none. */
typedef struct vg_image {
    uint64_t handle;
    uint64_t view;
    int64_t format;
    uint32_t layers;
    uint32_t samples;
} vg_image;

/** All that is needed to draw one eye. Poses are in the world. Matrices are column-major, for column vectors. */
typedef struct vg_view {
    uint32_t size;
    vg_side eye;
    vg_bool narrow;
    vg_pose pose;
    vg_vec3 forward;
    vg_vec3 up;
    vg_frustum frustum;
    float view_matrix[16];
    float projection[16];
    vg_extent target_size;
    vg_extent viewport;   /**< The part to draw into. */
    uint32_t framebuffer; /**< OpenGL only: ready to bind. */
    uint32_t layer;
    vg_image color;
    vg_image depth;
    vg_image msaa_color;
    vg_image msaa_depth;
} vg_view;

typedef int32_t vg_session_event_kind;
enum {
    VG_SESSION_DEVICE_CONNECTED,
    VG_SESSION_DEVICE_DISCONNECTED,
    VG_SESSION_DEVICE_STATUS,
    VG_SESSION_FOCUS_GAINED,
    VG_SESSION_FOCUS_LOST,
    VG_SESSION_PAUSED,
    VG_SESSION_RESUMED,
    VG_SESSION_RECENTERED,
    VG_SESSION_EXIT_REQUESTED,
    VG_SESSION_RUNTIME_LOST,
    VG_SESSION_RUNTIME_RESTORED,
    VG_SESSION_USER_LEFT,
    VG_SESSION_USER_RETURNED,
    VG_SESSION_SEAT_MOVED
};

typedef struct vg_session_event {
    uint32_t size;
    vg_session_event_kind kind;
    vg_role role; /**< For the three device events. */
} vg_session_event;

typedef int32_t vg_mirror_eyes;
enum { VG_MIRROR_LEFT, VG_MIRROR_RIGHT, VG_MIRROR_BOTH };

/** Waits for the headset. `VG_ABSENT` once the user or the program has asked to exit. */
VG_API vg_result vg_next_frame(vg_session session, vg_frame* frame);
/** End each frame with one of these two, which close its handle even if they fail. A dropped frame shows no scene. */
VG_API vg_result vg_frame_submit(vg_frame frame);
VG_API vg_result vg_frame_drop(vg_frame frame);

VG_API vg_result vg_frame_get_info(vg_frame frame, vg_frame_info* info);
/** This, and each call below with an `index`, gives `VG_ABSENT` past the last. */
VG_API vg_result vg_frame_view(vg_frame frame, uint32_t index, vg_view* view);
VG_API vg_result vg_frame_event(vg_frame frame, uint32_t index, vg_session_event* event);
/** Clip-space corners, three to a triangle, of what nobody sees of a view. It writes up to `capacity` of `count`. */
VG_API vg_result vg_frame_hidden_area(vg_frame frame, uint32_t view, vg_clip_space space, vg_vec2* corners,
                                      uint32_t capacity, uint32_t* count);
/** Whether a view, or the other eye's, may see a ball in the world. */
VG_API vg_result vg_frame_sees_sphere(vg_frame frame, uint32_t view, vg_vec3 centre, float radius, vg_bool* seen);
VG_API vg_result vg_frame_refresh_views(vg_frame frame);
/** For a renderer that has its own framebuffer: stretches its picture over a view. */
VG_API vg_result vg_frame_copy_texture(vg_frame frame, uint32_t view, vg_texture texture);
VG_API vg_result vg_frame_copy_pixels(vg_frame frame, uint32_t view, const vg_pixels* pixels);
VG_API vg_result vg_frame_mirror(vg_frame frame, vg_texture target, vg_mirror_eyes eyes);

/* ---- Input, hands and haptics ---- */

typedef struct vg_motion {
    uint32_t size;
    vg_bool measured; /**< Otherwise the pose is the runtime's estimate. */
    vg_pose pose;
    vg_vec3 velocity; /**< These two are zero where the runtime tells none. */
    vg_vec3 angular_velocity;
} vg_motion;

/** Masks have a bit for each `vg_control`, or for each `vg_alias`. "Just" means since the frame before. */
typedef struct vg_controller {
    uint32_t size;
    vg_bool connected;
    float trigger;
    float grip;
    vg_vec2 pad;
    vg_vec2 pad2;
    uint64_t touched;
    uint64_t held;
    uint64_t just_pressed;
    uint64_t just_released;
    uint64_t cancelled; /**< It was taken away and not let go, so do not act on its release. */
    uint64_t aliases_held;
    uint64_t aliases_just_pressed;
    uint64_t aliases_just_released;
    uint64_t aliases_cancelled;
    char profile[96]; /**< Such as "valve/index_controller". */
} vg_controller;

#define VG_BIT(control_or_alias) ((uint64_t)1 << (control_or_alias))

typedef int32_t vg_input_event_kind;
enum {
    VG_INPUT_TOUCH,
    VG_INPUT_HAIRLINE_ON,
    VG_INPUT_PRESS,
    VG_INPUT_CLICK,
    VG_INPUT_UNCLICK,
    VG_INPUT_RELEASE,
    VG_INPUT_HAIRLINE_OFF,
    VG_INPUT_UNTOUCH,
    VG_INPUT_AXIS,
    VG_INPUT_ON,
    VG_INPUT_OFF,
    VG_INPUT_CONNECTED,
    VG_INPUT_DISCONNECTED,
    VG_INPUT_CHANGED,
    VG_INPUT_ENABLED,
    VG_INPUT_DISABLED,
    VG_INPUT_MODEL_SHOWN,
    VG_INPUT_MODEL_HIDDEN
};

typedef struct vg_input_event {
    uint32_t size;
    vg_input_event_kind kind;
    vg_role role;
    vg_control control;
    vg_alias alias; /**< For `VG_INPUT_ON` and `VG_INPUT_OFF`. */
    vg_bool cancelled;
    float value;
    vg_vec2 pad;
} vg_input_event;

/** In the world, in OpenXR's order: palm, wrist, then each finger from its metacarpal to its tip. */
typedef struct vg_hand_joints {
    uint32_t size;
    float pinch; /**< These two are 0 to 1. */
    float fist;
    vg_pose poses[26];
    float radii[26];
} vg_hand_joints;

/** In the world. Each is `VG_ABSENT` while there is no valid pose. */
VG_API vg_result vg_frame_motion(vg_frame frame, vg_role role, vg_motion* motion);
VG_API vg_result vg_frame_aim(vg_frame frame, vg_side hand, vg_ray* ray);
VG_API vg_result vg_frame_eye_gaze(vg_frame frame, vg_ray* ray);
VG_API vg_result vg_frame_joints(vg_frame frame, vg_side hand, vg_hand_joints* joints);
VG_API vg_result vg_frame_controller(vg_frame frame, vg_role role, vg_controller* controller);
VG_API vg_result vg_frame_input_event(vg_frame frame, uint32_t index, vg_input_event* event);

/** Any thread may call these three. `locate` is in tracking space, and a duration of 0 stops the motor. */
VG_API vg_result vg_session_now(vg_session session, vg_nanoseconds* time);
VG_API vg_result vg_session_locate(vg_session session, vg_role role, vg_nanoseconds time, vg_motion* motion);
VG_API vg_result vg_session_vibrate(vg_session session, vg_role role, vg_nanoseconds duration, float amplitude,
                                    float hertz);

/** Finds an alias by name, or adds one. */
VG_API vg_result vg_session_alias(vg_session session, const char* name, vg_alias* alias);
VG_API vg_result vg_session_bind(vg_session session, vg_alias alias, vg_control control, vg_stage stage);
VG_API vg_result vg_session_load_bindings(vg_session session, const char* file);
/** These two are for `draw_hands`. An empty text takes a hint away. */
VG_API vg_result vg_session_set_hand_look(vg_session session, vg_bool arms, vg_bool pointers);
VG_API vg_result vg_session_set_hint(vg_session session, vg_side hand, vg_control control, const char* text);

/** For teleoperation: moves `target`, which is in the world, with a hand while its grip is held. */
VG_API vg_result vg_clutch_create(const vg_pose* target, float scale, vg_clutch* clutch);
VG_API vg_result vg_clutch_destroy(vg_clutch clutch);
VG_API vg_result vg_clutch_update(vg_clutch clutch, vg_frame frame, vg_role hand, vg_bool* engaged, vg_pose* target);

/* ---- Overlays ---- */

typedef int32_t vg_anchor;
enum { VG_ANCHOR_ROOM, VG_ANCHOR_WORLD, VG_ANCHOR_HEAD, VG_ANCHOR_DEVICE, VG_ANCHOR_DASHBOARD };

typedef int32_t vg_overlay_eyes;
enum { VG_EYES_BOTH, VG_EYES_LEFT, VG_EYES_RIGHT, VG_EYES_SIDE_BY_SIDE, VG_EYES_TOP_BOTTOM };

typedef int32_t vg_projection;
enum { VG_PROJECTION_PANEL, VG_PROJECTION_SPHERE_180, VG_PROJECTION_SPHERE_360 };

typedef struct vg_overlay_options {
    uint32_t size;
    vg_anchor anchor;
    vg_role device;
    vg_bool has_pose; /**< Otherwise it is at its anchor's origin, or in the room in front of the user. */
    vg_pose pose;
    float distance;
    float width;
    float alpha;
    vg_vec2 uv_offset;
    vg_vec2 uv_scale;
    vg_overlay_eyes eyes;
    vg_projection projection;
    int32_t sort_order;
    vg_bool above_fade;
    vg_bool curved;
    vg_bool mouse_input;
    vg_vec2 mouse_scale;
    vg_bool movable;
    vg_bool modal;
} vg_overlay_options;

typedef int32_t vg_mouse_event_kind;
enum { VG_MOUSE_ENTER, VG_MOUSE_MOVE, VG_MOUSE_BUTTON_DOWN, VG_MOUSE_BUTTON_UP, VG_MOUSE_SCROLL, VG_MOUSE_LEAVE };

typedef int32_t vg_pointer;
enum { VG_POINTER_LEFT_HAND, VG_POINTER_RIGHT_HAND, VG_POINTER_DESKTOP };

typedef struct vg_mouse_event {
    uint32_t size;
    vg_mouse_event_kind kind;
    vg_pointer pointer;
    vg_vec2 position;
    float scroll;
    vg_bool cancelled;
} vg_mouse_event;

VG_API vg_result vg_default_overlay_options(vg_overlay_options* options);
/** `options` may be null. */
VG_API vg_result vg_overlay_create(vg_session session, const char* key, const vg_overlay_options* options,
                                   vg_overlay* overlay);
VG_API vg_result vg_overlay_destroy(vg_overlay overlay);
VG_API vg_result vg_overlay_get_options(vg_overlay overlay, vg_overlay_options* options);
VG_API vg_result vg_overlay_set_options(vg_overlay overlay, const vg_overlay_options* options);
/** Any thread may call this one, and the newest picture wins. */
VG_API vg_result vg_overlay_show_pixels(vg_overlay overlay, const vg_pixels* pixels, vg_bool premultiplied);
VG_API vg_result vg_overlay_show_texture(vg_overlay overlay, vg_texture texture, vg_bool premultiplied);
VG_API vg_result vg_overlay_hide(vg_overlay overlay);
VG_API vg_result vg_overlay_mouse_event(vg_overlay overlay, uint32_t index, vg_mouse_event* event);

/* ---- Transitions ---- */

/** What a transition does, in this order. Each may be null. One that gives false ends it, and the old scene is back. */
typedef struct vg_load {
    uint32_t size;
    void* user;
    vg_bool (*work)(void* user, vg_progress progress);     /**< On a thread of its own. */
    vg_bool (*blocking)(void* user, vg_progress progress); /**< Inside `vg_next_frame`, as are the rest. */
    vg_bool (*step)(void* user, float* share_done);        /**< Once a frame, until the share is 1. */
    void (*swap)(void* user);
} vg_load;

typedef struct vg_transition_options {
    uint32_t size;
    vg_bool progress_bar;
    vg_nanoseconds fade_out;
    vg_nanoseconds fade_in;
    const char* caption;
    const vg_pixels* picture;
    const vg_pixels* panorama;
    vg_vec3 color; /**< Linear. */
    vg_bool grid;
} vg_transition_options;

typedef int32_t vg_transition_event_kind;
enum { VG_TRANSITION_STARTED, VG_TRANSITION_FADE_OUT, VG_TRANSITION_FADE_IN, VG_TRANSITION_FINISHED };

typedef int32_t vg_outcome;
enum { VG_OUTCOME_OK, VG_OUTCOME_FAILED, VG_OUTCOME_CANCELLED };

typedef struct vg_transition_event {
    uint32_t size;
    vg_transition_event_kind kind;
    vg_outcome outcome;
} vg_transition_event;

VG_API vg_result vg_default_transition_options(vg_transition_options* options);
/** Tints the whole view with a linear colour. An alpha of 0 clears it. */
VG_API vg_result vg_session_fade_to(vg_session session, vg_vec3 color, float alpha, vg_nanoseconds time);
/** `options` may be null. */
VG_API vg_result vg_transition_start(vg_session session, const vg_load* load, const vg_transition_options* options);
VG_API vg_result vg_transition_cancel(vg_session session);
/** From inside `work` or `blocking`, on that thread. `VG_ABSENT` means that it was cancelled: return soon. */
VG_API vg_result vg_progress_report(vg_progress progress, float share_done);
VG_API vg_result vg_frame_transition_event(vg_frame frame, uint32_t index, vg_transition_event* event);

/* ---- Interaction ---- */

typedef uint64_t vg_object; /**< The program's own name for a thing. 0 is scenery. */

typedef struct vg_surface_hit {
    vg_vec3 point;
    vg_vec3 normal;
    vg_object object;
    vg_bool not_walkable;
} vg_surface_hit;

/** How interaction asks about the world. Each gives whether it found something, and may be null. */
typedef struct vg_world {
    uint32_t size;
    vg_vec3 floor_up; /**< Unless it is zero, and with no `cast`: the world is an endless floor through the origin. */
    void* user;
    vg_bool (*cast)(void* user, const vg_ray* ray, float reach, vg_surface_hit* hit);
    vg_bool (*overlap)(void* user, const vg_vec3* centre, float radius, vg_object* object, vg_bool* grabbable);
    vg_bool (*pose_of)(void* user, vg_object object, vg_pose* pose);
} vg_world;

typedef int32_t vg_moving;
enum { VG_MOVING_TELEPORT, VG_MOVING_BY_HEAD, VG_MOVING_BY_HAND };

typedef struct vg_interaction_options {
    uint32_t size;
    vg_bool laser; /**< Otherwise the pointer is an arc. */
    vg_bool teleport;
    vg_bool stick_teleport;
    vg_moving moving;
    float walking_speed;
    vg_bool smooth_turning;
    float snap_turn;
    vg_bool vignette;
    vg_bool drag_world;
    vg_bool walls_stop_head;
} vg_interaction_options;

typedef int32_t vg_two_hands;
enum { VG_TWO_HANDS_TAKE_OVER, VG_TWO_HANDS_AIM, VG_TWO_HANDS_SCALE };

typedef int32_t vg_mechanism;
enum { VG_MECHANISM_NONE, VG_MECHANISM_BUTTON, VG_MECHANISM_SLIDER, VG_MECHANISM_HINGE, VG_MECHANISM_KNOB };

typedef struct vg_snap_place {
    vg_object id;
    vg_pose pose;
    float radius;
} vg_snap_place;

typedef struct vg_handling {
    uint32_t size;
    vg_two_hands two_hands;
    float grab_distance;
    uint32_t place_count;
    const vg_snap_place* places;
    const vg_pose* in_left_hand; /**< These two are relative to the grip. With none, it is taken as it lies. */
    const vg_pose* in_right_hand;
    vg_mechanism mechanism; /**< The rest is a mechanism's. */
    vg_pose rest;
    vg_vec3 axis;
    float least;
    float most;
    float value;
    int32_t detents;
    vg_bool springs_back;
} vg_handling;

typedef int32_t vg_interaction_event_kind;
enum {
    VG_INTERACTION_POINTER_ENTER,
    VG_INTERACTION_POINTER_LEAVE,
    VG_INTERACTION_SELECT,
    VG_INTERACTION_TELEPORTED,
    VG_INTERACTION_TURNED,
    VG_INTERACTION_TOUCHED,
    VG_INTERACTION_UNTOUCHED,
    VG_INTERACTION_GRABBED,
    VG_INTERACTION_RELEASED,
    VG_INTERACTION_USED,
    VG_INTERACTION_UNUSED,
    VG_INTERACTION_SNAPPED,
    VG_INTERACTION_UNSNAPPED,
    VG_INTERACTION_MOVED,
    VG_INTERACTION_DETENT,
    VG_INTERACTION_PRESSED,
    VG_INTERACTION_UNPRESSED
};

typedef struct vg_interaction_event {
    uint32_t size;
    vg_interaction_event_kind kind;
    vg_side hand;
    vg_bool cancelled;
    vg_object object;
    vg_object place;
    vg_pose pose;
    vg_vec3 velocity; /**< These two are to throw it with. */
    vg_vec3 angular_velocity;
    float value;
} vg_interaction_event;

typedef struct vg_held {
    uint32_t size;
    float scale;
    vg_object object;
    vg_pose pose; /**< Where to put it, in the world. */
} vg_held;

VG_API vg_result vg_default_interaction_options(vg_interaction_options* options);
/** The session updates it in every frame, until it is destroyed. `options` may be null. */
VG_API vg_result vg_interaction_create(vg_session session, const vg_world* world, const vg_interaction_options* options,
                                       vg_interaction* interaction);
VG_API vg_result vg_interaction_destroy(vg_interaction interaction);
VG_API vg_result vg_interaction_set_enabled(vg_interaction interaction, vg_bool enabled);
/** With null, it is a plain thing again. */
VG_API vg_result vg_interaction_set_handling(vg_interaction interaction, vg_object object, const vg_handling* handling);
VG_API vg_result vg_interaction_get_event(vg_interaction interaction, uint32_t index, vg_interaction_event* event);
VG_API vg_result vg_interaction_held(vg_interaction interaction, vg_side hand, vg_held* held);
VG_API vg_result vg_interaction_mechanism(vg_interaction interaction, vg_object object, float* value, vg_pose* pose);
/** A hand's pointer, for a program that draws it itself. It writes up to `capacity` of `count` points. */
VG_API vg_result vg_interaction_pointer(vg_interaction interaction, vg_side hand, vg_vec3* points, uint32_t capacity,
                                        uint32_t* count, vg_bool* can_teleport);

/* ---- The settings menu ---- */

typedef int32_t vg_menu_item_kind;
enum { VG_ITEM_BUTTON, VG_ITEM_TOGGLE, VG_ITEM_SLIDER };

typedef struct vg_menu_item {
    uint32_t size;
    vg_menu_item_kind kind;
    const char* name;
    const char* label;
    float value;
    float least; /**< These two are a slider's. */
    float most;
} vg_menu_item;

typedef struct vg_menu_state {
    uint32_t size;
    vg_bool is_open;
    vg_bool just_opened;
    vg_bool just_closed;
    vg_bool wireframe; /**< The one setting that is the program's to apply. */
} vg_menu_state;

/** Settings are kept in the user's own folder, under the name `program`. With null, nothing is read or saved. */
VG_API vg_result vg_menu_create(vg_session session, const char* program, vg_menu* menu);
VG_API vg_result vg_menu_destroy(vg_menu menu);
/** Once a frame, open or not, before it is submitted. `state` may be null. */
VG_API vg_result vg_menu_update(vg_menu menu, vg_frame frame, vg_menu_state* state);
VG_API vg_result vg_menu_set_open(vg_menu menu, vg_bool open);
VG_API vg_result vg_menu_add(vg_menu menu, const vg_menu_item* item);
VG_API vg_result vg_menu_value(vg_menu menu, const char* item, float* value, vg_bool* just_changed);
VG_API vg_result vg_menu_set_hidden(vg_menu menu, const char* item, vg_bool hidden);

#ifdef __cplusplus
}
#endif

#endif
