// This page comes before the browser's warning. It passes the key on to HTTPS, without the server seeing it.

const given = new URLSearchParams(location.hash.slice(1));
const onward = new URL("/viewfinder", location.href);
onward.protocol = "https:";
onward.port = given.get("port") ?? "";
onward.hash = `key=${given.get("key")}`;

if (given.has("key")) document.querySelector("#onward")?.setAttribute("href", onward.href);

export {};
