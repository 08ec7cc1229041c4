/* A control flow, as a small tree. The same tree prints the shader's body
 * (shader/generate/flow_code.c), predicts which lanes meet, and says where the specification
 * promises that they do. */
#pragma once

#include "base/error.h"
#include "ir/flow/control.h"

enum {
    MAX_SITES = 16,
    MAX_VISITS = 32,
    MAX_LOOP_DEPTH = 2,
    MAX_ARMS = KEY_COUNT,
    MAX_TANGLES = MAX_VISITS * KEY_COUNT,
};

typedef enum {
    NODE_SITE,   /* the operation */
    NODE_IF,     /* arms: then, else */
    NODE_LOOP,   /* LOOP_TRIPS iterations for every lane */
    NODE_WHILE,  /* each lane's own number of iterations */
    NODE_KEYS,   /* takes the first lane's key; lanes with that key run the arm and leave */
    NODE_SWITCH, /* on the key: arm k is `case k`, and the last is `default` */
    NODE_CALL,   /* the arm is a function */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,
    NODE_FALLTHROUGH, /* ends a switch arm that runs on into the next */
    NODE_KIND_COUNT
} NodeKind;

/* As case files spell them. */
extern const char *const node_names[NODE_KIND_COUNT];

typedef struct FlowNode {
    NodeKind kind;
    const Condition *condition; /* NODE_IF */
    bool negated;
    struct FlowNode *arms[MAX_ARMS]; /* each a list of statements, NULL when empty */
    unsigned arm_count;
    struct FlowNode *next;
    unsigned site; /* set by flow_analyse */
    unsigned line; /* in its case file */
} FlowNode;

typedef enum {
    RECONVERGE_DEFAULT,
    RECONVERGE_SUBGROUP, /* SPV_KHR_subgroup_uniform_control_flow */
    RECONVERGE_MAXIMAL,  /* SPV_KHR_maximal_reconvergence */
    RECONVERGE_COUNT
} Reconvergence;

/* What is promised about the lanes at some point, from least to most. */
typedef enum {
    PROMISE_NOTHING,
    PROMISE_PREDICTED, /* they are exactly the ones that flow_predict names */
    PROMISE_WHOLE,     /* and they are the whole subgroup */
} Promise;

/* A visit is a site together with the iterations of the counted loops around it. A lane makes
 * each visit at most once, and each has its own place in the output. */
typedef struct {
    unsigned first_visit, visit_count;
    unsigned loop_depth;
    unsigned rank; /* sites in rival arms share a rank, and with it a result variable */
    Promise promise[RECONVERGE_COUNT];
    bool uniform[RECONVERGE_COUNT]; /* by default over the workgroup, otherwise the subgroup */
} Site;

/* The name of a flow that belongs to one case. */
#define INLINE_FLOW "inline"

typedef struct {
    const char *name;
    FlowNode *root;
    /* The rest is set by flow_analyse. */
    Site sites[MAX_SITES];
    unsigned site_count, visit_count, rank_count;
    unsigned kinds;  /* a bit for each NodeKind in the tree */
    bool all_finish; /* no lane returns from main() early */
} Flow;

static inline bool flow_has(const Flow *flow, NodeKind kind)
{
    return flow->kinds >> kind & 1;
}

static inline bool flow_is_straight(const Flow *flow)
{
    return flow->kinds == 1u << NODE_SITE;
}

typedef struct {
    const Flow **items;
    size_t count;
} FlowList;

const Flow *flow_named(const FlowList *flows, const char *name);

/* Checks the tree and numbers its sites. The message starts with the guilty node's line. */
bool flow_analyse(Flow *flow, Error *error);

bool arm_falls_through(const FlowNode *arm);

/* Lanes that make a visit together under maximal reconvergence. */
typedef struct {
    unsigned site, visit;
    LaneMask lanes;
} ExpectedTangle;

typedef struct {
    ExpectedTangle tangles[MAX_TANGLES]; /* in an order that every lane's own order agrees with */
    unsigned tangle_count;
    LaneMask visitors[MAX_VISITS]; /* certain on any driver, unlike who meets whom */
    LaneMask finishers;            /* lanes that reach the end of main() */
} Prediction;

void flow_predict(const Flow *flow, LaneMask present, const uint32_t control[MAX_LANES],
                  unsigned workgroup, Prediction *prediction);
