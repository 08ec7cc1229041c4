# Drives headless Chromium through the DevTools protocol, over a pipe: one JSON message up to each
# NUL. The browser quits when the pipe closes with the script.

start_browser() {
    mkfifo "$SHARED/to_browser" "$SHARED/from_browser"
    # Chromium refuses its sandbox to root, which is who CI often runs as.
    HOME=$SHARED chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run \
        --disable-background-networking --disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' \
        --user-data-dir="$SHARED/profile" --remote-debugging-pipe \
        3<"$SHARED/to_browser" 4>"$SHARED/from_browser" >"$SHARED/browser.log" 2>&1 &
    exec {to_browser}>"$SHARED/to_browser" {from_browser}<"$SHARED/from_browser"
}

# stop_browser STATUS: waits for it to leave its files alone, and returns STATUS.
stop_browser() {
    exec {to_browser}>&-
    wait
    return "$1"
}

# await PATTERN: reads messages until one matches, and leaves it in $REPLY. An exception, or any
# other line in the page's console, fails the test.
await() {
    while IFS= read -r -d '' -t 120 -u "$from_browser"; do
        [[ ! $REPLY =~ ^\{\"method\":\"(Runtime.(exceptionThrown|consoleAPICalled)|Log.entryAdded) ]] ||
            fail "the page has an error: $REPLY"
        [[ $REPLY =~ $1 ]] && return
    done
    fail "the browser did not answer: $(<"$SHARED/browser.log")"
}

# call METHOD [PARAMETERS]
call() {
    message_id=$((${message_id:-$BASHPID * 400} + 1))
    printf '{"id":%d,%s"method":"%s","params":%s}\0' "$message_id" "${tab:+\"sessionId\":$tab,}" "$1" \
        "${2:-"{}"}" >&"$to_browser"
    await "^\\{\"id\":$message_id,"
    [[ $REPLY != "{\"id\":$message_id,\"error\""* ]] || fail "$1: $REPLY"
}

# quote TEXT: leaves a JSON string in $QUOTED. jq would take longer than the browser does.
quote() {
    QUOTED=${1//\\/\\\\}
    QUOTED=${QUOTED//\"/\\\"}
    QUOTED=${QUOTED//$'\n'/\\n}
    QUOTED=\"${QUOTED//$'\t'/\\t}\"
}

# reply_field NAME: leaves a plain string of the last reply in $VALUE.
reply_field() {
    [[ $REPLY =~ \"$1\":\"([^\"]*)\" ]] || fail "there is no $1 in $REPLY"
    VALUE=${BASH_REMATCH[1]}
}

# Input that comes before the first frame may be dropped.
await_page() {
    await '"Page.loadEventFired"'
    evaluate "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
}

# open_page FILE[#ADDRESS] [WIDTH]: in a new tab.
open_page() {
    tab=
    call Browser.grantPermissions '{"permissions":["clipboardReadWrite","clipboardSanitizedWrite"]}'
    call Target.createTarget '{"url":"about:blank"}'
    reply_field targetId
    call Target.attachToTarget "{\"targetId\":\"$VALUE\",\"flatten\":true}"
    reply_field sessionId
    tab=\"$VALUE\"
    call Runtime.enable
    call Log.enable
    call Page.enable
    call Emulation.setFocusEmulationEnabled '{"enabled":true}'
    call Emulation.setDeviceMetricsOverride "{\"width\":${2:-1280},\"height\":700,\"deviceScaleFactor\":1,\"mobile\":false}"
    quote "$(<"$ROOT/tests/e2e/browser.js")"
    call Page.addScriptToEvaluateOnNewDocument "{\"source\":$QUOTED}"
    quote "file://$PWD/$1"
    call Page.navigate "{\"url\":$QUOTED}"
    await_page
}

reload() {
    call Page.reload
    await_page
}

# press KEY...
press() {
    local -A codes=([Tab]=9 [Enter]=13 [Escape]=27 [' ']=32 [ArrowLeft]=37 [ArrowUp]=38 [ArrowRight]=39
        [ArrowDown]=40 [/]=191)
    local -A texts=([Enter]='\r' [' ']=' ' [/]=/)
    local key modifiers fields
    for key; do
        modifiers=0
        [[ $key != Shift* ]] || modifiers=8 key=${key#Shift}
        fields="\"key\":\"$key\",\"windowsVirtualKeyCode\":${codes[$key]},\"modifiers\":$modifiers"
        call Input.dispatchKeyEvent "{\"type\":\"keyDown\",$fields,\"text\":\"${texts[$key]:-}\"}"
        call Input.dispatchKeyEvent "{\"type\":\"keyUp\",$fields}"
    done
}

type_text() {
    quote "$1"
    call Input.insertText "{\"text\":$QUOTED}"
}

# click_at X Y
click_at() {
    local type
    for type in mousePressed mouseReleased; do
        call Input.dispatchMouseEvent "{\"type\":\"$type\",\"x\":$1,\"y\":$2,\"button\":\"left\",\"clickCount\":1}"
    done
}

# evaluate JAVASCRIPT: fails if it throws.
evaluate() {
    quote "$1"
    call Runtime.evaluate "{\"expression\":$QUOTED,\"returnByValue\":true,\"awaitPromise\":true}"
    [[ $REPLY != *'"exceptionDetails"'* ]] || fail "$1: $(jq -r .result.exceptionDetails.exception.description <<<"$REPLY")"
}

# value_of JAVASCRIPT: leaves a string without quotation marks in $VALUE.
value_of() {
    evaluate "$1"
    reply_field value
}

# expect_value JAVASCRIPT TEXT
expect_value() {
    quote "$2"
    evaluate "probe.until(() => String($1), value => value === $QUOTED)"
}

# expect_text SELECTOR TEXT: the element shows this, among other things.
expect_text() {
    quote "$2"
    evaluate "probe.until(() => document.querySelector('$1')?.innerText, text => text?.includes($QUOTED))"
}

expect_count() {
    expect_value "document.querySelectorAll('$1').length" "$2"
}

# click SELECTOR: with the mouse, so the element must not be covered.
click() {
    value_of "probe.aim('$1')"
    click_at "${VALUE% *}" "${VALUE#* }"
}

# tab_to SELECTOR: presses Tab, and within a heat map the arrows, until the element has the focus.
tab_to() {
    for _ in {1..80}; do
        value_of "probe.keyTowards('$1')"
        [[ $VALUE ]] || return 0
        press "$VALUE"
    done
    fail "the keyboard does not reach $1"
}
